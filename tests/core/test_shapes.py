import sys

from pydantic import create_model

from decisis.core.shapes import Shape, build_schemas
from tests.harness.apps import together


def test_threads_that_use_a_new_model_together_all_get_it_whole():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for _ in range(40):
            model = create_model("New", __base__=Shape, number=(int, ...), texts=(list[str], []))
            made = together(8, lambda n, model=model: model(number=str(n)).model_dump())
            assert made == [{"number": n, "texts": []} for n in range(8)]
    finally:
        sys.setswitchinterval(interval)


def test_schemas_can_be_built_before_their_first_use():
    parent = create_model("Parent", __base__=Shape)
    child = create_model("Child", __base__=parent, number=(int, ...))
    grandchild = create_model("Grandchild", __base__=child)
    assert not grandchild.__pydantic_complete__
    build_schemas(parent)
    assert child.__pydantic_complete__ and grandchild.__pydantic_complete__
