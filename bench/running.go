package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/goshade/goshade"
	runner "github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
	"github.com/goshade/goshade/spirv"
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
	lavapipe, err := vulkan.Open("llvmpipe")
	if err == nil {
		defer lavapipe.Close()
		commands = append(commands, append(small[:len(small):len(small)], "--device", "vulkan:llvmpipe"))
	}
	row := func(name string, ours, peer time.Duration) {
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", name, milliseconds(ours), milliseconds(peer), known(peer != 0, "%.2fx", float64(ours)/float64(peer)))
	}
	fmt.Fprintln(out, "\n\tinterpreter\tlavapipe\tas long")
	costs := r.best(commands...)
	row("a small dispatch, whole process", costs[0].time, fastestPeer(costs).time)
	texture := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range texture.Pix {
		texture.Pix[i] = uint8(i * i >> 3)
	}
	spheres, err := os.ReadFile(filepath.Join("examples", "glsl", "spheres.frag"))
	r.err = cmp.Or(r.err, err)
	for _, picture := range [...]struct {
		name string
		job  runner.Job
	}{
		{"spheres.frag", runner.Job{Module: r.module("spheres.frag", string(spheres))}},
		{"a blur of 25 samples", runner.Job{Module: r.module("blur.frag", blurSource), Bind: map[string]any{"picture": texture}}},
	} {
		var peer time.Duration
		if lavapipe != nil {
			peer = r.render(lavapipe, picture.job, false)
		}
		row(picture.name+" at 512x512, unchecked", r.render(runner.CPU(), picture.job, true), peer)
		row("the same with checks", r.render(runner.CPU(), picture.job, false), peer)
	}
	if lavapipe != nil {
		r.reportResident(out, "lavapipe", lavapipe)
	}
	// Handing a tiny dispatch to a thread on an idle core can cost the driver ten times what all the rest does.
	os.Setenv("LP_NUM_THREADS", "0")
	if inline, err := vulkan.Open("llvmpipe"); err == nil {
		defer inline.Close()
		r.reportResident(out, "lavapipe without its threads", inline)
	}
}

const blurSource = `#version 450
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
	color = vec4(0);
	for (int i = 0; i < 25; i++) color += texture(picture, uv + vec2(i % 5 - 2, i / 5 - 2) / 300.0) / 25.0;
}`

func (r *race) module(name, source string) *spirv.Module {
	compiled, err := goshade.Compile(context.Background(), name, []byte(source), nil)
	if r.err = cmp.Or(r.err, err); err != nil {
		return nil
	}
	return compiled.Module
}

// shortest returns the least time that a function takes.
func (r *race) shortest(f func() error) (best time.Duration) {
	for range r.runs {
		start := time.Now()
		err := f()
		elapsed := time.Since(start)
		r.err, best = cmp.Or(r.err, err), min(cmp.Or(best, elapsed), elapsed)
	}
	return best
}

func (r *race) timeJob(device *runner.Device, job runner.Job) time.Duration {
	return r.shortest(func() error {
		_, err := device.Run(context.Background(), job)
		return err
	})
}

// render returns the time for a picture, less that for one pixel: so without what a device spends on compiling.
func (r *race) render(device *runner.Device, job runner.Job, unchecked bool) time.Duration {
	job.Unchecked = unchecked
	fixed := r.timeJob(device, job)
	job.Width, job.Height = 512, 512
	return r.timeJob(device, job) - fixed
}
