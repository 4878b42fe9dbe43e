"""Shape checking. It also gives each `I` and `0` the size that fits."""

from collections.abc import Sequence
from dataclasses import replace

from pcaproofs.errors import InputError
from pcaproofs.identities.expressions import SCALAR, Comparison, Node, Shape, is_zero, letter, number, power, product
from pcaproofs.identities.printing import TEXT
from pcaproofs.identities.reading import parse
from pcaproofs.identities.trusted.setting import SIZES, Setting

_HALF = Node("root", (letter("Lambda"),))  # the one root of a matrix that can be written


def fitted(link: Comparison, setting: Setting) -> Comparison:
    """The comparison with a shape on every node, or an `InputError` that shows the shapes that do not fit."""
    left, right = map(_known, _alike([_fit(link.left, setting), _fit(link.right, setting)], "compare"))
    if link.relation == "invertible":
        _square(left, "an inverse")
    elif link.relation not in ("=", "!=") and left.shape != SCALAR:
        raise InputError(f"'{link.relation}' compares numbers, but {_described(left)}")
    return Comparison(left, link.relation, right)


def _described(node: Node) -> str:
    return f"{TEXT(node)} is {'×'.join(node.shape) if node.shape else 'square'}"


def _known(node: Node) -> Node:
    if node.shape is None:
        raise InputError(f"the size of {TEXT(node)} cannot be told; write I_n, I_p, I_r or I_k")
    return node


def _square(node: Node, purpose: str) -> None:
    if node.shape and node.shape[0] != node.shape[1]:
        raise InputError(f"{purpose} needs a square matrix, but {_described(node)}")


def _scalar(node: Node, purpose: str) -> None:
    if node.shape != SCALAR:
        raise InputError(f"{purpose} must be a number, but {_described(node)}")


def _sized(node: Node, size: str) -> Node:
    """A multiple of I, which has no shape so far, at this size."""
    return node if node.shape else replace(node, args=tuple(_sized(a, size) for a in node.args), shape=(size, size))


def _alike(nodes: Sequence[Node], verb: str) -> list[Node]:
    """Nodes that are added or compared, at their common shape."""
    shaped = [node for node in nodes if node.shape and not is_zero(node)]
    if not shaped:
        return list(nodes) if all(n.shape for n in nodes) else [Node("zero") if is_zero(n) else n for n in nodes]
    shape = shaped[0].shape or SCALAR
    alike = [Node("zero", shape=shape) if is_zero(node) else _sized(node, shape[0]) for node in nodes]
    for typed, node in zip(nodes, alike, strict=True):
        if node.shape != shape:
            raise InputError(f"cannot {verb} these: {_described(shaped[0])}, but {_described(typed)}")
    return alike


def _fit(node: Node, setting: Setting) -> Node:
    if node in (_HALF, power(_HALF, -1)):
        node = parse(f"S/sqrt({setting.over})" if node == _HALF else f"sqrt({setting.over}) S^-1")[0][0]
    args = [_fit(arg, setting) for arg in node.args]
    shape: Shape | None = args[0].shape if args else SCALAR
    if node.op in ("grid", "det") and not setting.catalogue:
        raise InputError("the prover takes neither determinants nor matrices that are written out")
    match node.op:
        case "letter":
            shape = setting.shape(node.symbol)
        case "identity":
            if node.index not in ("", *SIZES):
                raise InputError(f"the size of I is n, p, r or k, not {node.index}")
            shape = (setting.sizes[node.index],) * 2 if node.index else None
        case "add":
            args = _alike(args, "add")
            shape = args[0].shape
        case "multiply":
            return _product(args, setting)
        case "divide":
            _scalar(args[1], "a divisor")
        case "root":
            _scalar(args[0], "what stands under a root")
        case "power":
            _square(args[0], "a power")
        case "transpose":
            shape = shape and (shape[1], shape[0])
        case "trace" | "det":
            _square(_known(args[0]), "a trace")
            shape = SCALAR
        case "norm" | "kappa":
            if "1" not in (_known(args[0]).shape or ()) and node.op == "norm" and not node.index:
                raise InputError(f"{_described(args[0])}, so say which norm: {TEXT(node)}_F or {TEXT(node)}_2")
            shape = SCALAR
        case "smallest":
            raise InputError("write sigma_r for the smallest singular value")
        case "grid":
            shape = str(len(args) // int(node.name)), node.name
    return replace(node, args=tuple(args), shape=shape)


def _product(factors: list[Node], setting: Setting) -> Node:
    """Multiply from the left. A number may stand anywhere, and so may a run such as `z^T z` that makes one."""
    done: list[Node] = []
    shape = SCALAR
    while factors:
        factor = factors.pop(0)
        starts_outer_product = shape == SCALAR and factors and _is_row(factors[0])
        if factor == number(1) and (shape[1] == setting.sizes["n"] or starts_outer_product):
            factor = _fit(letter("e"), setting)
        if factor.shape is None:
            factor = factor if shape == SCALAR else _sized(factor, shape[1])
        elif shape == SCALAR:
            shape = factor.shape
            done = done if shape == SCALAR else [_sized(earlier, shape[0]) for earlier in done]
        elif factor.shape[0] == shape[1] and factor.shape != SCALAR:
            shape = shape[0], factor.shape[1]
        elif factor.shape != SCALAR:
            ends = [at for at, later in enumerate(factors) if later.shape != SCALAR and (later.shape or "  ")[1] == "1"]
            if not (_is_row(factor) and ends):
                so_far = replace(product(*done), shape=shape)
                raise InputError(f"cannot multiply these: {_described(so_far)}, but {_described(factor)}")
            factors = [_product([factor, *factors[: ends[0] + 1]], setting), *factors[ends[0] + 1 :]]
            continue
        done.append(factor)
    return Node("multiply", tuple(done), shape=shape if all(factor.shape for factor in done) else None)


def _is_row(node: Node) -> bool:
    return node.shape is not None and node.shape[0] == "1" != node.shape[1]
