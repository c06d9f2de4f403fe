from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeVar, overload

from lazytree import Evaluation as Evaluation
from lazytree import Picture as Picture
from lazytree import Step as Step
from lazytree import Tree as Tree
from lazytree import Watched as Watched
from lazytree.games.alternation import Turn
from lazytree.measure.comparison import Comparison
from lazytree.search.scoring import S

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
G = TypeVar("G")
H = TypeVar("H")
I = TypeVar("I")

@overload
def fold(combine: Callable[[A, Iterator[B]], B], tree: Tree[A]) -> B: ...
@overload
def fold(combine: Callable[[A, Iterator[B]], B]) -> Callable[[Tree[A]], B]: ...
@overload
def memo_fold(
    combine: Callable[[A, Iterator[B]], B],
    tree: Tree[A],
    *,
    key: Callable[[A], Hashable] | None = ...,
) -> B: ...
@overload
def memo_fold(
    combine: Callable[[A, Iterator[B]], B], *, key: Callable[[A], Hashable] | None = ...
) -> Callable[[Tree[A]], B]: ...
@overload
def map_tree(f: Callable[[A], B], tree: Tree[A]) -> Tree[B]: ...
@overload
def map_tree(f: Callable[[A], B]) -> Callable[[Tree[A]], Tree[B]]: ...
@overload
def prune(depth: int, tree: Tree[A], *, unless: Callable[[A], object] | None = None) -> Tree[A]: ...
@overload
def prune(
    depth: int, *, unless: Callable[[Any], object] | None = None
) -> Callable[[Tree[A]], Tree[A]]: ...
@overload
def narrow(width: int, tree: Tree[A]) -> Tree[A]: ...
@overload
def narrow(width: int) -> Callable[[Tree[A]], Tree[A]]: ...
@overload
def order(key: Callable[[A], Any], tree: Tree[A]) -> Tree[A]: ...
@overload
def order(key: Callable[[A], Any]) -> Callable[[Tree[A]], Tree[A]]: ...
@overload
def filter_tree(test: Callable[[A], object], tree: Tree[A]) -> Tree[A]: ...
@overload
def filter_tree(test: Callable[[A], object]) -> Callable[[Tree[A]], Tree[A]]: ...
@overload
def scan_down(step: Callable[[B, A], B], start: B, tree: Tree[A]) -> Tree[B]: ...
@overload
def scan_down(step: Callable[[B, A], B], start: B) -> Callable[[Tree[A]], Tree[B]]: ...
@overload
def scan_up(combine: Callable[[A, Iterator[B]], B], tree: Tree[A]) -> Tree[B]: ...
@overload
def scan_up(combine: Callable[[A, Iterator[B]], B]) -> Callable[[Tree[A]], Tree[B]]: ...
@overload
def bind_tree(f: Callable[[A], Tree[B]], tree: Tree[A]) -> Tree[B]: ...
@overload
def bind_tree(f: Callable[[A], Tree[B]]) -> Callable[[Tree[A]], Tree[B]]: ...
@overload
def best_first(key: Callable[[A], Any], tree: Tree[A]) -> Iterator[A]: ...
@overload
def best_first(key: Callable[[A], Any]) -> Callable[[Tree[A]], Iterator[A]]: ...
@overload
def zip_trees(first: Tree[A], /) -> Callable[[Tree[B]], Tree[tuple[A, B]]]: ...
@overload
def zip_trees(first: Tree[A], second: Tree[B], /) -> Tree[tuple[A, B]]: ...
@overload
def zip_trees(
    a: Tree[Any], b: Tree[Any], c: Tree[Any], /, *others: Tree[Any]
) -> Tree[tuple[Any, ...]]: ...
@overload
def memo_alphabeta(
    tree: Tree[S], *, score: Callable[[S], float] | None = ...
) -> Tree[Evaluation[S]]: ...
@overload
def memo_alphabeta(
    *, score: Callable[[Any], float] | None = ...
) -> Callable[[Tree[S]], Tree[Evaluation[S]]]: ...
@overload
def pvs(tree: Tree[S], *, score: Callable[[S], float] | None = ...) -> Tree[Evaluation[S]]: ...
@overload
def pvs(
    *, score: Callable[[Any], float] | None = ...
) -> Callable[[Tree[S]], Tree[Evaluation[S]]]: ...
@overload
def mtdf(
    tree: Tree[S], *, score: Callable[[S], float] | None = ..., guess: float = ...
) -> Tree[Evaluation[S]]: ...
@overload
def mtdf(
    *, score: Callable[[Any], float] | None = ..., guess: float = ...
) -> Callable[[Tree[S]], Tree[Evaluation[S]]]: ...
@overload
def unfold(expand: Callable[[A], Iterable[A]], seed: A) -> Tree[A]: ...
@overload
def unfold(expand: Callable[[A], Iterable[A]]) -> Callable[[A], Tree[A]]: ...
@overload
def watch(function: Callable[[Tree[A]], B], tree: Tree[A]) -> Watched[A, B]: ...
@overload
def watch(function: Callable[[Tree[A]], B]) -> Callable[[Tree[A]], Watched[A, B]]: ...
@overload
def same_tree(a: Tree[Any], b: Tree[Any]) -> bool: ...
@overload
def same_tree(a: Tree[Any]) -> Callable[[Tree[Any]], bool]: ...
@overload
def draw(subject: Any, **options: Any) -> Picture: ...
@overload
def draw(**options: Any) -> Callable[[Any], Picture]: ...
@overload
def compare(subject: Any, searches: Any = ..., **options: Any) -> Comparison: ...
@overload
def compare(**options: Any) -> Callable[[Any], Comparison]: ...
@overload
def compare_many(subjects: Iterable[Any], searches: Any = ..., **options: Any) -> Comparison: ...
@overload
def compare_many(**options: Any) -> Callable[[Iterable[Any]], Comparison]: ...
@overload
def alternating(tree: Tree[float], player: int = ...) -> Tree[Turn]: ...
@overload
def alternating(*, player: int) -> Callable[[Tree[float]], Tree[Turn]]: ...
@overload
def minimax(tree: Tree[S], *, score: Callable[[S], float] | None = ...) -> Tree[Evaluation[S]]: ...
@overload
def minimax(
    *, score: Callable[[Any], float] | None = ...
) -> Callable[[Tree[S]], Tree[Evaluation[S]]]: ...
@overload
def expectiminimax(
    tree: Tree[S], *, score: Callable[[S], float] | None = ...
) -> Tree[Evaluation[S]]: ...
@overload
def expectiminimax(
    *, score: Callable[[Any], float] | None = ...
) -> Callable[[Tree[S]], Tree[Evaluation[S]]]: ...
@overload
def alphabeta(
    tree: Tree[S],
    *,
    score: Callable[[S], float] | None = ...,
    window: tuple[float, float] = ...,
    cut_on_equal: bool = ...,
) -> Tree[Evaluation[S]]: ...
@overload
def alphabeta(
    *,
    score: Callable[[Any], float] | None = ...,
    window: tuple[float, float] = ...,
    cut_on_equal: bool = ...,
) -> Callable[[Tree[S]], Tree[Evaluation[S]]]: ...
@overload
def steps(
    tree: Tree[S],
    *,
    pruning: bool = ...,
    score: Callable[[S], float] | None = ...,
    window: tuple[float, float] = ...,
    cut_on_equal: bool = ...,
) -> Iterator[Step]: ...
@overload
def steps(
    *,
    pruning: bool = ...,
    score: Callable[[Any], float] | None = ...,
    window: tuple[float, float] = ...,
    cut_on_equal: bool = ...,
) -> Callable[[Tree[S]], Iterator[Step]]: ...
@overload
def pipe(data: A, f1: Callable[[A], B], /) -> B: ...
@overload
def pipe(data: A, f1: Callable[[A], B], f2: Callable[[B], C], /) -> C: ...
@overload
def pipe(data: A, f1: Callable[[A], B], f2: Callable[[B], C], f3: Callable[[C], D], /) -> D: ...
@overload
def pipe(
    data: A,
    f1: Callable[[A], B],
    f2: Callable[[B], C],
    f3: Callable[[C], D],
    f4: Callable[[D], E],
    /,
) -> E: ...
@overload
def pipe(
    data: A,
    f1: Callable[[A], B],
    f2: Callable[[B], C],
    f3: Callable[[C], D],
    f4: Callable[[D], E],
    f5: Callable[[E], F],
    /,
) -> F: ...
@overload
def pipe(
    data: A,
    f1: Callable[[A], B],
    f2: Callable[[B], C],
    f3: Callable[[C], D],
    f4: Callable[[D], E],
    f5: Callable[[E], F],
    f6: Callable[[F], G],
    /,
) -> G: ...
@overload
def pipe(
    data: A,
    f1: Callable[[A], B],
    f2: Callable[[B], C],
    f3: Callable[[C], D],
    f4: Callable[[D], E],
    f5: Callable[[E], F],
    f6: Callable[[F], G],
    f7: Callable[[G], H],
    /,
) -> H: ...
@overload
def pipe(
    data: A,
    f1: Callable[[A], B],
    f2: Callable[[B], C],
    f3: Callable[[C], D],
    f4: Callable[[D], E],
    f5: Callable[[E], F],
    f6: Callable[[F], G],
    f7: Callable[[G], H],
    f8: Callable[[H], I],
    /,
) -> I: ...

# Every other name is the library's own. This comes last, since the first definition counts.
from lazytree import *  # type: ignore[no-redef]  # noqa: E402, F403
