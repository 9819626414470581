BENCH := $(BUILD)/tests/bench/bench
TEXTBOOK := $(BUILD)/tests/bench/textbook

# The unit is built as a textbook's reader would build it, with none of the project's flags.
$(TEXTBOOK): tests/bench/textbook.c
	mkdir -p $(@D) && $(CC) -O2 $< -o $@ -lm

$(BENCH): PACKAGES := cmocka lilv-0
$(BENCH): $(call objects,tests/bench/bench.c tests/plugin/host.c tests/plugin/world.c \
                         tests/engine/measure.c) $(CORE_LIB)
	$(LINK)

.PHONY: bench
bench: all $(BENCH) $(TEXTBOOK)
	@BUILD=$(BUILD) $(BENCH) $(TEXTBOOK)
