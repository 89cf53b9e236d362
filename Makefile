PYTHON ?= python3
# Only `make build` needs it: the layer carries .pyc files for Lambda's Python.
LAMBDA_PYTHON ?= python3.13

BIN := .venv/bin
UV := $(BIN)/uv
SAM := .venv-sam/bin/sam
MINISTACK := .venv-smoke/bin/ministack
NODE_MODULES := console/node_modules/.package-lock.json

export SAM_CLI_TELEMETRY := 0
# Tests and benchmarks start many interpreters, and each would compile all that it imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo serve console test test-console test-aws lint generate bench installs build smoke cost pin

demo: .venv/product
	$(BIN)/decisis demo

serve: .venv/product
	-$(MAKE) -s console
	$(BIN)/decisis serve

console: $(NODE_MODULES)
	npm --prefix console run -s build

test: .venv/tools
	$(BIN)/pytest -n 2

test-console: .venv/tools console
	npm --prefix console test
	$(BIN)/pytest -n 2 --dist loadfile tests/console

test-aws: .venv/tools
	$(BIN)/pytest -n 2 tests/api --backend aws

lint: .venv/tools $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy scripts
	$(BIN)/lint-imports
	$(BIN)/cfn-lint template.yaml
	npm --prefix console run -s check

generate: .venv/product
	$(BIN)/python -m decisis_local.generate

bench: .venv/tools console
	$(BIN)/python -m benchmarks

installs: .venv/product
	scripts/check_install.sh

build: export AWS_EC2_METADATA_DISABLED := true
build: .venv/product $(SAM) console
	@$(LAMBDA_PYTHON) -V || { echo "make build needs Python 3.13. Name one with LAMBDA_PYTHON=..."; exit 1; }
	rm -rf build/bin && mkdir -p build/bin
	ln -s "$$($(LAMBDA_PYTHON) -c 'import sys; print(sys.executable)')" build/bin/python3.13
	ln -s "$(CURDIR)/$(UV)" build/bin/uv
	$(SAM) validate --lint --region us-east-1
	PATH="$(CURDIR)/build/bin:$$PATH" $(SAM) build
	rm -rf .aws-sam/build/console && cp -r console/dist .aws-sam/build/console
	PATH="$(CURDIR)/build/bin:$$PATH" $(BIN)/python scripts/check_build.py

smoke: .venv/product $(MINISTACK)
	mkdir -p build
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python scripts/smoke.py $(MINISTACK)

cost: .venv/tools
	$(BIN)/python -m scripts.cost

# Keeps the present pins where it can. `make pin PIN=--upgrade` moves them all.
pin: $(UV)
	$(UV) pip compile -q $(PIN) --custom-compile-command "make pin" layers/core/requirements.in \
		--python-version 3.13 --python-platform aarch64-manylinux_2_34 -o layers/core/requirements.txt
	$(UV) pip compile -q $(PIN) --custom-compile-command "make pin" layers/duckdb/requirements.in \
		--python-version 3.13 --python-platform aarch64-manylinux_2_34 -o layers/duckdb/requirements.txt
	$(UV) pip compile -q $(PIN) --custom-compile-command "make pin" pyproject.toml --group dev \
		--python-version 3.11 --python-platform linux \
		-c layers/core/requirements.txt -c layers/duckdb/requirements.txt -o requirements-dev.txt

$(UV):
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q uv==0.13.15

.venv/product: pyproject.toml requirements-dev.txt | $(UV)
	$(UV) pip install -q --python $(BIN)/python -c requirements-dev.txt -e .
	touch $@

.venv/tools: .venv/product
	$(UV) pip install -q --python $(BIN)/python -r requirements-dev.txt
	touch $@

$(NODE_MODULES): console/package-lock.json
	npm --prefix console ci --silent

# The SAM CLI pins boto3 and pydantic to releases of its own choosing, so it lives apart.
$(SAM): | $(UV)
	$(UV) venv -q --clear --python $(BIN)/python .venv-sam
	$(UV) pip install -q --python .venv-sam/bin/python aws-sam-cli==1.170.0

$(MINISTACK): | $(UV)
	$(UV) venv -q --clear --python $(BIN)/python .venv-smoke
	$(UV) pip install -q --python .venv-smoke/bin/python ministack==1.5.33 aws-sam-translator==1.115.0 cryptography
