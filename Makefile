PYTHON ?= python3
TORCH ?= torch==2.13.0
BIN := .venv/bin

# A sourced ROS is used as it is. Otherwise ROS comes as wheels, unless MOTION_GEN_ROS=0.
SOURCED := $(and $(ROS_DISTRO),$(AMENT_PREFIX_PATH))
ROS_EXTRA := $(if $(SOURCED)$(filter 0,$(MOTION_GEN_ROS)),,--extra ros)
INSTALL := $(BIN)/uv pip install --python $(BIN)/python --compile-bytecode --requirements pyproject.toml

# Tests stay on loopback: by ROS's settings, and in a network namespace where the system allows one.
LOOPBACK := ROS_LOCALHOST_ONLY=1 ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST
NAMESPACE := unshare -rn sh -c 'PATH="$$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$$@"' sh
ISOLATED = $(LOOPBACK) $(if $(shell $(NAMESPACE) echo allowed 2>/dev/null),$(NAMESPACE))

export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: setup gpu dev demo test lint coverage mutate
setup: .venv/.installed

gpu: setup
	$(INSTALL) --extra gpu

dev: setup .venv/.tools

demo: setup
	$(BIN)/motion-gen demo

test: dev
	$(ISOLATED) $(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

coverage: dev
	$(BIN)/pytest -q test/safety --cov=safety --cov-branch --cov-report=term-missing --cov-fail-under=100

mutate: dev
	$(BIN)/python -m motion_gen.bench.mutate $(ARGS)

$(BIN)/uv:
	$(PYTHON) -m venv $(if $(SOURCED),--system-site-packages) .venv
	$(BIN)/pip install --quiet uv

.venv/.installed: pyproject.toml setup.py CMakeLists.txt $(wildcard msg/* srv/* action/*) | $(BIN)/uv
	$(INSTALL) $(ROS_EXTRA) --reinstall-package motion_gen --editable .
	$(BIN)/python -m compileall -q motion_gen/*/
	@# The G1's model comes in one package with 350 MB of other robots.
	find .venv/lib/python3*/site-packages/cmeel.prefix/share/example-robot-data/robots \
		-mindepth 1 -maxdepth 1 ! -name g1_description -exec rm -r {} +
	$(BIN)/python -c 'from motion_gen.generate.builtin.encoder import fetch_encoder; fetch_encoder()' \
		|| echo "The sentence encoder is not downloaded: its first use will try again."
	touch $@

.venv/.tools: pyproject.toml | .venv/.installed
	$(BIN)/pip show --quiet torch 2>/dev/null || $(BIN)/pip install --quiet $(TORCH) \
		|| echo "No $(TORCH) here: taking the newest torch instead."
	$(INSTALL) --extra dev
	touch $@
