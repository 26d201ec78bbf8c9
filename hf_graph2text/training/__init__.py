"""Recipes, the data that they prepare, and the trainer."""

from ..exports import on_first_use

_MODULES = {
    "Inventor": "invention",
    "RealWords": "invention",
    "Recipe": "recipe",
    "has_native_bf16": "run",
    "record_of": "record",
    "MuonWithAdamW": "muon",
    "add_lora": "lora",
    "fitted_processor": "preparation",
    "load_recipe": "recipe",
    "new_model": "run",
    "prepare": "preparation",
    "train": "run",
    "trainer_for": "run",
    "keep_freed_memory": "cpu",
}
__all__ = list(_MODULES)
__getattr__ = on_first_use(__name__, _MODULES)
