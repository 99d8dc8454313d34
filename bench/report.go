package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"time"
)

// raceRow prints what race.against returned.
func raceRow(out io.Writer, name string, costs []cost, floor time.Duration) {
	peer := fastestPeer(costs).time
	fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", name, milliseconds(costs[0].time), milliseconds(peer), ratio(float64(peer), float64(costs[0].time)), milliseconds(floor))
}

func (r *race) report(out io.Writer, w *workload) {
	row := func(name string, costs []cost, floor time.Duration) { raceRow(out, name, costs, floor) }
	batch := func(flags ...string) []cost {
		return further(func(inputs []string) []cost { return r.against("compile", "glslc", append(flags, inputs...)...) }, w.batch)
	}
	floor := func(inputs []string) []cost { return r.best(append([]string{r.floor}, inputs...)) }

	fmt.Fprintln(out, "\tgoshade\tpeer\tratio\tfloor")
	row("one shader, whole process", r.against("compile", "glslc", w.typical, "-o", "out.spv"), floor([]string{w.typical})[0].time)
	row("the same to optimized MSL", r.chain(w.typical), 0)
	r.cores = 1
	row("each further shader, one core", batch("-c"), further(floor, w.batch)[0].time)
	row("the same with -O", batch("-O", "-c"), 0)
	large := r.against("compile", "glslc", "large.comp", "-o", "out.spv")
	row("20,000 lines, one core", large, 0)
	for _, name := range []string{"large", "medium"} {
		r.once([]string{r.goshade, "compile", name + ".comp", "-o", name + ".spv"})
	}
	r.once([]string{r.goshade, "dis", "--raw-id", "large.spv", "-o", "large.spvasm"})
	row("validate its module", r.against("validate", "spirv-val", "large.spv"), 0)
	row("assemble it", r.against("as", "spirv-as", "large.spvasm", "-o", "out.spv"), 0)
	row("disassemble it", r.against("dis", "spirv-dis", "large.spv", "-o", "out.spvasm"), 0)
	row("optimize 2,000 lines", r.against("opt", "spirv-opt", "-O", "medium.spv", "-o", "out.spv"), 0)
	row("translate 20,000 lines to HLSL", r.againstOthers([]string{"translate", "--to", "hlsl60", "large.spv", "-o", "out.hlsl"},
		"spirv-cross", "--hlsl", "--shader-model", "60", "large.spv", "--output", "out.hlsl"), 0)

	ours, peer := large[0].memory, fastestPeer(large).memory
	fmt.Fprintf(out, "peak memory for 20,000 lines\t%s\t%s\t%s\n", mebibytes(ours), mebibytes(peer), ratio(float64(peer), float64(ours)))
	r.reportSecondCore(out, w)
	r.reportAPI(out, w)
	r.reportStudio(out, w)
}

// chain races one run of goshade with glslc and then spirv-cross.
func (r *race) chain(shader string) []cost {
	compiling := fastestPeer(r.against("compile", "glslc", "-O", shader, "-o", "chain.spv"))
	costs := r.againstOthers([]string{"translate", "-O", "--to", "msl", shader, "-o", "out.metal"}, "spirv-cross", "--msl", "chain.spv", "--output", "out.metal")
	if compiling.time == 0 {
		return costs[:1]
	}
	for i := range costs[1:] {
		costs[1+i].time += compiling.time
	}
	return costs
}

func (r *race) reportSecondCore(out io.Writer, w *workload) {
	if r.cores = 2; runtime.NumCPU() < r.cores {
		return
	}
	with := func(workers string) []string {
		return append([]string{r.goshade, "compile", "-c", "-j", workers}, w.batch...)
	}
	costs := r.best(with("1"), with("2"))
	fmt.Fprintf(out, "gain from a second core\t%s\n", ratio(float64(costs[0].time), float64(costs[1].time)))
}

// reportAPI comes last, because a child's peak memory is never reported as less than its parent's.
func (r *race) reportAPI(out io.Writer, w *workload) {
	var before, after runtime.MemStats
	var lines int
	var best time.Duration
	for range r.runs {
		runtime.ReadMemStats(&before)
		start := time.Now()
		lines = 0
		for i := range batchSize {
			s := w.texts[i%len(w.texts)]
			r.compile(s, nil)
			lines += s.lines()
		}
		elapsed := time.Since(start)
		best = min(cmp.Or(best, elapsed), elapsed)
		runtime.ReadMemStats(&after)
	}
	fmt.Fprintf(out, "Go API, each shader\t%s\n", milliseconds(best/batchSize))
	fmt.Fprintf(out, "Go API, lines a second\t%.0f\n", float64(lines)/best.Seconds())
	fmt.Fprintf(out, "Go API, allocations a shader\t%d (%d KiB)\n", (after.Mallocs-before.Mallocs)/batchSize, (after.TotalAlloc-before.TotalAlloc)/batchSize>>10)
}

func milliseconds(d time.Duration) string { return known(d != 0, "%.3f ms", d.Seconds()*1e3) }
func mebibytes(bytes int64) string        { return known(bytes != 0, "%.0f MiB", float64(bytes)/(1<<20)) }
func ratio(a, b float64) string           { return known(a != 0 && b != 0, "%.1fx", a/b) }

func known(isKnown bool, format string, value float64) string {
	if !isKnown {
		return "-"
	}
	return fmt.Sprintf(format, value)
}
