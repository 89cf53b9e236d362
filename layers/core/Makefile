# `sam build` calls this, with uv and python3.13 on the PATH. SAM's own pip builder ships no .pyc files,
# and Lambda's file system is read-only, so each cold start would compile every module again.
SITE := $(ARTIFACTS_DIR)/python

.PHONY: build-CoreLayer
build-CoreLayer:
	uv pip install -q --python python3.13 --python-platform aarch64-manylinux_2_34 --only-binary :all: \
		--no-deps --link-mode copy --target "$(SITE)" -r requirements.txt
	rm -rf "$(SITE)/bin"
	find "$(SITE)/numpy" -name tests -prune -exec rm -rf {} +
	cp -R decisis "$(SITE)/"
	find "$(SITE)" -name __pycache__ -prune -exec rm -rf {} +
	# A ZIP does not keep exact file times, so the .pyc files must not depend on them.
	python3.13 -m compileall -q -j 0 --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt "$(SITE)"
