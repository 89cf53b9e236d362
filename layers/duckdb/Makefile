# DuckDB is a layer of its own, so that only the functions that work on a backtest's facts carry it.
SITE := $(ARTIFACTS_DIR)/python

.PHONY: build-DuckdbLayer
build-DuckdbLayer:
	uv pip install -q --python python3.13 --python-platform aarch64-manylinux_2_34 --only-binary :all: \
		--no-deps --link-mode copy --target "$(SITE)" -r requirements.txt
	python3.13 -m compileall -q -j 0 --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt "$(SITE)"
