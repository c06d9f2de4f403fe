"""The command line: the edge at which there are clocks, seeds, files and printing."""
