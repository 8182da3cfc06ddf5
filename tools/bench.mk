# Speed, side by side with the peers on Node 24. docs/speed.md gives the method. ROWS=sweep runs some rows only.

.PHONY: bench
bench: $(BUILD)/loopsim tools/peers/node_modules/.package-lock.json tests/races/node_modules/.package-lock.json
	@tools/oracle/get-nodes 24 > /dev/null
	@"$$(tools/dependency command python)" tools/peers/bench.py $< \
	    "$${REAL_NODES:-$$HOME/.cache/real-nodes}/node24/bin/node" $(ROWS)

.PHONY: bench-growth
bench-growth: all
	@$(CC) -O2 -Iinclude -o $(BUILD)/example docs/example.c $(PACKAGE)/libloopsim.a $(filter-out %.a,$(LIBS))
	@"$$(tools/dependency command python)" tools/peers/growth.py $(BUILD)/loopsim $(BUILD)/example
