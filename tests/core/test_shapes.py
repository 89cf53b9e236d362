import sys

from pydantic import create_model

from decisis.core.shapes import Shape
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
