# Shortcuts over cargo. The first target is the one that OpenBench runs.

EXE ?= banyan
CARGO ?= cargo
# For a toolchain without rustup, which has to build the standard library: -Zbuild-std
CROSS_FLAGS ?=
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

# The network to build in instead of the project's own.
ifneq ($(EVALFILE),)
export BANYAN_NETWORK := $(if $(filter /%,$(firstword $(EVALFILE)))$(findstring :,$(EVALFILE)),,$(CURDIR)/)$(EVALFILE)
endif

.PHONY: engine windows test-arm

engine:
	$(CARGO) build --release --locked --features "$(FEATURES)"
	cp "$(TARGET_DIR)/release/banyan$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"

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
	$(CARGO) test --locked --no-default-features --target aarch64-unknown-linux-gnu $(CROSS_FLAGS) --lib neural
