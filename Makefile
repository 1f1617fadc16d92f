# Short names for the CMake builds and the scripts. See docs/development.md.
#
#   make demo          build the program, and draw a route for each founding problem
#   make test          build everything, and run the tests
#   make sanitize      run the tests under the address and undefined-behaviour sanitizers
#   make sanitize-threads  run the tests of one search on several threads under ThreadSanitizer
#   make browser-test  test the page of `solve -o route.html` in Chromium and Firefox
#   make lint          run the formatter, the linters and the type checkers
#   make bench         time the solver beside the baselines
#   make bench-reading time the reading of large tables beside NumPy
#   make bench-hunt    count the runs that hunt needs for each faulty program
#   make bench-explain count the faulty programs that hunt explains
#   make fuzz          fuzz each parser, for FUZZ_SECONDS each
#   make playground    build build/playground.html
#   make playground-test  test it in Chromium and Firefox
#   make wheel         build the Python sdist and wheel into dist/
#   make bench-python  race the Python package against its peers
#   make npm           build the npm package into dist/
#   make bench-npm     race it against its peers, on the maps in SHARED
#   make package       build the .deb and the tarball

# The folder with the public cases/ and maps/. Tests that need it are skipped without it.
SHARED ?=
# More arguments for CMake, such as -DGRIDROUTE_WERROR=ON.
CMAKE_ARGS ?=
# ON is faster from nothing; OFF is faster after an edit.
UNITY ?= ON
BROWSERS ?= chromium firefox
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

VENV = build-python/venv

.PHONY: all demo test browser-test sanitize sanitize-threads lint bench bench-reading bench-python bench-hunt bench-explain fuzz package \
  wheel npm bench-npm playground playground-test clean
.NOTPARALLEL:

# $(call configure,FOLDER,ARGUMENTS). A folder that is already configured keeps its generator.
configure = CMAKE_GENERATOR="$$(command -v ninja >/dev/null && echo Ninja || echo Unix Makefiles)" \
  cmake -S . -B $(1) --log-level=WARNING -DGRIDROUTE_SHARED_DIR="$(abspath $(SHARED))" \
  -DGRIDROUTE_BUILD_TESTS=OFF -DGRIDROUTE_BUILD_BENCH=OFF -DGRIDROUTE_UNITY=$(UNITY) \
  $(2) $(CMAKE_ARGS)
# $(call build,FOLDER,TARGET)
build = cmake --build $(1) --parallel $(JOBS) --target $(2)
# $(call run_tests,FOLDER)
run_tests = ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error \
  --label-exclude browser

# Builds that nobody waits on twice: whole targets compile as one file, lightly optimised.
CHECKED = -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DGRIDROUTE_UNITY=OFF -DCMAKE_BUILD_TYPE=Checked -DCMAKE_CXX_FLAGS_CHECKED=-O1

all:
	@scripts/need-packages program
	@$(call configure,build)
	@$(call build,build,all)

demo: all
	@scripts/demo

test:
	@scripts/need-packages program tests
	@$(call configure,build,-DGRIDROUTE_BUILD_TESTS=ON)
	@$(call build,build,all)
	@$(call run_tests,build)

browser-test: all node_modules
	@scripts/need-packages browser
	@for browser in $(BROWSERS); do GRIDROUTE_BROWSER=$$browser npm test || exit; done

npm: node_modules
	@scripts/need-packages program npm
	@JOBS=$(JOBS) scripts/wasm package $(CMAKE_ARGS)

bench-npm: npm
	@bench/javascript/run "$(abspath $(SHARED))/maps/movingai"

playground: node_modules
	@scripts/need-packages program
	@JOBS=$(JOBS) scripts/wasm playground $(CMAKE_ARGS)

playground-test: all playground node_modules
	@scripts/need-packages browser
	@for browser in $(BROWSERS); do GRIDROUTE_BROWSER=$$browser \
	  node tests/browser/playground_test.js build/gridroute build/playground.html || exit; done

node_modules: package-lock.json
	@scripts/need-packages node
	@npm ci --no-audit --no-fund
	@touch $@

sanitize:
	@scripts/need-packages program tests clang
	@$(call configure,build-sanitize,$(CHECKED) -DGRIDROUTE_SANITIZE=ON -DGRIDROUTE_BUILD_TESTS=ON)
	@$(call build,build-sanitize,all)
	@GRIDROUTE_TEST_SCALE=$${GRIDROUTE_TEST_SCALE:-0.05} \
	  ASAN_OPTIONS=$${ASAN_OPTIONS-malloc_context_size=2:quarantine_size_mb=32} \
	  $(call run_tests,build-sanitize)

sanitize-threads:
	@scripts/need-packages program tests clang
	@$(call configure,build-threads,$(CHECKED) -DCMAKE_CXX_FLAGS=-fsanitize=thread \
	  -DGRIDROUTE_BUILD_PROGRAM=OFF -DGRIDROUTE_BUILD_TESTS=ON)
	@$(call build,build-threads,thread_tests)
	@GRIDROUTE_TEST_SCALE=$${GRIDROUTE_TEST_SCALE:-0.15} build-threads/tests/core/thread_tests

lint: node_modules $(VENV)
	@scripts/need-packages program tests clang lint
	@$(call configure,build-lint,$(CHECKED) -DGRIDROUTE_BUILD_TESTS=ON -DGRIDROUTE_BUILD_BENCH=ON \
	  -DGRIDROUTE_BUILD_FUZZERS=ON -DGRIDROUTE_BUILD_PYTHON=ON -DGRIDROUTE_BUILD_WASM=ON \
	  -DPython_EXECUTABLE=$(abspath $(VENV))/bin/python)
	@JOBS=$(JOBS) scripts/lint build-lint

bench:
	@scripts/need-packages program
	@$(call configure,build,-DGRIDROUTE_BUILD_BENCH=ON)
	@$(call build,build,bench)

bench-reading: all $(VENV)
	@$(VENV)/bin/python -B bench/reading.py build/gridroute

bench-python: all $(VENV)
	@$(VENV)/bin/pip install --quiet --group peers .
	@$(VENV)/bin/python -B bench/python_peers.py
	@$(VENV)/bin/python -B bench/terrain_peers.py build/gridroute
	@map="$(SHARED)/maps/movingai/den520d.map"; [ ! -f "$$map" ] || $(VENV)/bin/python -B bench/fleet_peers.py "$$map"

bench-explain: all
	@python3 bench/hunt/explain.py build/gridroute

bench-hunt:
	@scripts/need-packages program tests
	@$(call configure,build,-DGRIDROUTE_BUILD_BENCH=ON)
	@$(call build,build,gridroute_hunt_bench gridroute_program)
	@build/bench/hunt/gridroute_hunt_bench
	@python3 -B bench/hunt/conventions.py build/gridroute

fuzz:
	@scripts/need-packages program clang
	@$(call configure,build-fuzz,$(CHECKED) -DGRIDROUTE_BUILD_FUZZERS=ON)
	@$(call build,build-fuzz,fuzz)

package: all
	@scripts/need-packages package
	@$(call build,build,package)

# The Python tools.
$(VENV): pyproject.toml
	@scripts/need-packages python
	@python3 -m venv $@ && $@/bin/pip install --quiet 'pip>=25.1'
	@$@/bin/pip install --quiet --group dev
	@touch $@

wheel: $(VENV)
	@scripts/need-packages program
	@scripts/wheel $(VENV)

clean:
	rm -rf build build-fuzz build-lint build-playground build-python build-sanitize \
	  build-threads dist
