# Shortcuts over cargo. The first target is the one that OpenBench runs.

EXE ?= banyan
CARGO ?= cargo
# OpenBench's workers pass only EXE and EVALFILE, so a branch for SPSA holds a file named TUNE.
FEATURES ?= $(if $(wildcard TUNE),tune)
# It has to match rustc's LLVM, as that of `rustup component add llvm-tools` does.
PROFDATA ?= $(shell rustc --print target-libdir)/../bin/llvm-profdata
# For a toolchain without rustup, which has to build the standard library: -Zbuild-std
CROSS_FLAGS ?=
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
absolute = $(if $(filter /%,$(firstword $1))$(findstring :,$1),,$(CURDIR)/)$1

# The network to build in instead of the project's own.
ifneq ($(EVALFILE),)
export BANYAN_NETWORK := $(call absolute,$(EVALFILE))
endif

# Only the engine, unless FEATURES names gui.
BUILD = $(CARGO) build --release --locked --no-default-features --features "syzygy $(FEATURES)"
OUTPUT := $(EXE:.exe=)$(SUFFIX)

.PHONY: engine pgo windows test-arm

engine:
	$(BUILD)
	cp "$(TARGET_DIR)/release/banyan$(SUFFIX)" "$(OUTPUT)"

# Profile-guided optimisation: builds with counters, runs the bench, and builds again. Its folder
# starts empty, since cargo would not notice a new profile. The flags are passed in cargo's encoded
# form, in which a path may hold blanks.
pgo: PGO = $(call absolute,$(TARGET_DIR))/pgo
pgo:
	@"$(PROFDATA)" merge --help >/dev/null || { echo "run: rustup component add llvm-tools"; exit 1; }
	rm -rf "$(PGO)"
	CARGO_ENCODED_RUSTFLAGS="-Cprofile-generate=$(PGO)/counts" $(BUILD) --target-dir "$(PGO)"
	LLVM_PROFILE_FILE="$(PGO)/bench.profraw" "$(PGO)/release/banyan$(SUFFIX)" bench
	"$(PROFDATA)" merge -o "$(PGO)/bench.profdata" "$(PGO)/bench.profraw"
	CARGO_ENCODED_RUSTFLAGS="-Cprofile-use=$(PGO)/bench.profdata" $(BUILD) --target-dir "$(PGO)"
	cp "$(PGO)/release/banyan$(SUFFIX)" "$(OUTPUT)"

# Needs mingw-w64 and Rust's target x86_64-pc-windows-gnu.
windows:
	$(CARGO) build --release --locked --target x86_64-pc-windows-gnu $(CROSS_FLAGS)
	x86_64-w64-mingw32-strip -o banyan.exe "$(TARGET_DIR)/x86_64-pc-windows-gnu/release/banyan.exe"

# Tests the NEON kernels on another processor. Needs gcc-aarch64-linux-gnu, qemu-user and Rust's
# target aarch64-unknown-linux-gnu.
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER := aarch64-linux-gnu-gcc
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER := qemu-aarch64 -L /usr/aarch64-linux-gnu
test-arm: export CARGO_PROFILE_TEST_OPT_LEVEL := 0
test-arm:
	$(CARGO) test --locked --no-default-features --target aarch64-unknown-linux-gnu $(CROSS_FLAGS) --lib -- \
		nnue::kernel nnue::tests
