package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/goshade/goshade"
	runner "github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
)

// reportRunning times the interpreter beside lavapipe, Mesa's Vulkan driver that compiles for the CPU.
func (r *race) reportRunning(out io.Writer) {
	if drivers, _ := filepath.Glob(filepath.Join(os.Getenv("PEERS"), "share", "vulkan", "icd.d", "lvp_icd*.json")); len(drivers) > 0 {
		os.Setenv("VK_ICD_FILENAMES", drivers[0])
	}
	r.cores = 0
	scan, err := filepath.Abs(filepath.Join("examples", "kerneltest", "scan.comp"))
	r.err = cmp.Or(r.err, err)
	small := []string{r.goshade, "run", scan, "--bind", "numbers=zero:256"}
	commands := [][]string{small}
	var peer time.Duration
	if lavapipe, err := vulkan.Open("llvmpipe"); err == nil {
		defer lavapipe.Close()
		commands = append(commands, append(small[:len(small):len(small)], "--device", "vulkan:llvmpipe"))
		peer = r.render(lavapipe, false)
	}
	row := func(name string, ours, peer time.Duration) {
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", name, milliseconds(ours), milliseconds(peer), known(peer != 0, "%.2fx", float64(ours)/float64(peer)))
	}
	fmt.Fprintln(out, "\n\tinterpreter\tlavapipe\tas long")
	costs := r.best(commands...)
	row("a small dispatch, whole process", costs[0].time, fastestPeer(costs).time)
	row("spheres.frag at 512x512, unchecked", r.render(runner.CPU(), true), peer)
	row("the same with checks", r.render(runner.CPU(), false), peer)
}

// render returns the time for a heavy picture, less that for one pixel: so without what a
// device spends on compiling.
func (r *race) render(device *runner.Device, unchecked bool) time.Duration {
	ctx := context.Background()
	compiled, err := goshade.CompileFS(ctx, os.DirFS("examples"), "glsl/spheres.frag", nil)
	if r.err = cmp.Or(r.err, err); r.err != nil {
		return 0
	}
	measure := func(side int) (best time.Duration) {
		for range r.runs {
			start := time.Now()
			_, err := device.Run(ctx, runner.Job{Module: compiled.Module, Width: side, Height: side, Unchecked: unchecked})
			elapsed := time.Since(start)
			r.err, best = cmp.Or(r.err, err), min(cmp.Or(best, elapsed), elapsed)
		}
		return best
	}
	return measure(512) - measure(1)
}
