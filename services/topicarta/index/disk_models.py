"""Each kind of model's form on disk."""

from dataclasses import dataclass

import msgspec

from topicarta.artm import Features, Layer, Model
from topicarta.artm.problem import Pass
from topicarta.hlta import TreeModel
from topicarta.index.files import Files
from topicarta.index.generation import AnyModel

_LAYER_ARRAYS = ("phi", "background", "psi", "numbers")


class _Artm(msgspec.Struct, tag="artm"):
    weighting: str
    weights: dict[str, float]
    passes: list[tuple[Pass, ...]]


class _Hlta(msgspec.Struct, tag="hlta"):
    arrays: list[str]


@dataclass(frozen=True)
class _Description:
    model: _Artm | _Hlta


def save_model(files: Files, model: AnyModel) -> None:
    saved = _save_tree(files, model) if isinstance(model, TreeModel) else _save_artm(files, model)
    files.write_json("model", _Description(saved))


def load_model(files: Files) -> AnyModel:
    model = files.json("model", _Description).model
    if isinstance(model, _Hlta):
        return TreeModel.from_arrays({name: files.array(f"hlta.{name}") for name in model.arrays})
    return _load_artm(files, model)


def _save_tree(files: Files, model: TreeModel) -> _Hlta:
    arrays = model.to_arrays()
    for name, array in arrays.items():
        files.write_array(f"hlta.{name}", array)
    return _Hlta(list(arrays))


def _save_artm(files: Files, model: Model) -> _Artm:
    features = model.features
    files.write_array("artm.term_weights", features.term_weights)
    for number, tokens in enumerate(features.tokens.values()):
        files.write_array(f"artm.tokens.{number}", tokens)
    for depth, layer in enumerate(model.layers):
        for name in _LAYER_ARRAYS:
            files.write_array(f"artm.{name}.{depth}", getattr(layer, name))
    weights = {name: features.weights[name] for name in features.tokens}
    return _Artm(features.weighting, weights, [layer.passes for layer in model.layers])


def _load_artm(files: Files, artm: _Artm) -> Model:
    tokens = {name: files.array(f"artm.tokens.{n}") for n, name in enumerate(artm.weights)}
    features = Features(tokens, artm.weights, files.array("artm.term_weights"), artm.weighting)
    layers = (
        Layer(
            **{name: files.array(f"artm.{name}.{depth}") for name in _LAYER_ARRAYS}, passes=passes
        )
        for depth, passes in enumerate(artm.passes)
    )
    return Model(features, tuple(layers))
