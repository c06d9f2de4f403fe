"""Build the course as a static JupyterLite site. See docs/site.md."""
