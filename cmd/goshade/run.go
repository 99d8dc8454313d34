package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/goshade/goshade/internal/base/helper"
	"github.com/goshade/goshade/internal/driver"
	jobs "github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/remote"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/target"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

var runCommand = command{
	name:     "run",
	operands: "IN",
	summary:  "Run a compute, fragment or vertex shader and show what it wrote",
	details: "R is the name of a variable, a block or a member, or SET.BINDING.\n" +
		"VALUE is JSON, @FILE (JSON, PNG, JPEG or raw bytes), raw:FILE, zero:BYTES, or zero:WxH for an image.\n" +
		"The results are printed as JSON, unless -o or --save is given.",
	new: func() action { return &runAction{device: "cpu", timeout: time.Minute} },
}

type runAction struct {
	source  sourceSettings
	job     run.Job
	device  string
	list    bool
	timeout time.Duration
	output  string
	trace   *[3]int

	binds, images, specs, saves []pair
}

// pair is the value of a flag of the form NAME=VALUE.
type pair struct{ name, value string }

func pairFlag(name, value, help string, to *[]pair) flag {
	return flag{name, value, help, func(text string) error {
		left, right, found := strings.Cut(text, "=")
		if !found || left == "" || right == "" {
			return fmt.Errorf("expected %s, but got %q", value, text)
		}
		*to = append(*to, pair{left, right})
		return nil
	}}
}

func countsFlag(name, value, help string, least int, to ...*int) flag {
	return flag{name, value, help, func(text string) error { return parseCounts(text, value, least, to...) }}
}

// parseCounts reads at least that many positive numbers, with commas or an x between them.
func parseCounts(text, form string, least int, to ...*int) error {
	parts := strings.Split(strings.ReplaceAll(text, "x", ","), ",")
	for i, part := range parts {
		n, err := strconv.ParseInt(strings.TrimSpace(part), 10, 32)
		if err != nil || n < 1 || len(parts) < least || len(parts) > len(to) {
			return fmt.Errorf("expected %s, in whole numbers from 1 to %d, but got %q", form, jobs.MaxBytes, text)
		}
		*to[i] = int(n)
	}
	return nil
}

func (a *runAction) flags() []flag {
	j := &a.job
	return append([]flag{
		stringFlag("--device", "DEVICE", "cpu (the default), vulkan, or vulkan:NAME", &a.device),
		boolFlag("--list-devices", "list the devices, and run nothing", &a.list),
		stringFlag("--entry", "NAME", "the entry point, if there is more than one", &j.Entry),
		pairFlag("--bind", "R=VALUE", "give a resource or an input its value; repeat it for an image's layers", &a.binds),
		pairFlag("--image", "R=JSON", "set the size, format, levels or sampler of an image; repeats are merged", &a.images),
		pairFlag("--spec", "NAME=VALUE", "set a specialization constant, by name or number", &a.specs),
		pairFlag("--save", "R=FILE", "write a result as .json, .png, .jpg, or raw bytes (.bin)", &a.saves),
		stringFlag("-o", "FILE", "write the picture to FILE.png or FILE.jpg, or all results to FILE.json", &a.output),
		countsFlag("--groups", "X[,Y[,Z]]", "the number of workgroups", 1, &j.Groups[0], &j.Groups[1], &j.Groups[2]),
		countsFlag("--size", "WxH", "the pixels of a fragment shader: 800x450 for a picture, and otherwise 1x1", 2, &j.Width, &j.Height),
		countsFlag("--vertices", "N[,INSTANCES]", "the number of vertices, if not that of the inputs", 1, &j.Vertices, &j.Instances),
		countsFlag("--subgroup-size", "N", "the invocations in a subgroup; the interpreter's default is 32", 1, &j.SubgroupSize),
		{"--trace", "X[,Y[,Z]]", "print each line that one pixel, vertex or invocation runs, and its values", a.setTrace},
		boolFlag("--unchecked", "skip the interpreter's checks", &j.Unchecked),
		{"--timeout", "TIME", "give up after TIME, as in 90s; the default is 1m, and 0 is never", a.setTimeout},
	}, a.source.flags()...)
}

func (a *runAction) setTimeout(text string) (err error) {
	if a.timeout, err = time.ParseDuration(text); err != nil {
		a.timeout, err = time.ParseDuration(text + "s")
	}
	if err != nil || a.timeout < 0 {
		return fmt.Errorf("expected a time such as 500ms, 90s or 2m, but got %q", text)
	}
	return nil
}

func (a *runAction) run(c *console, operands []string) error {
	if a.list {
		return listDevices(c)
	}
	path, err := oneInput(operands)
	if err != nil {
		return err
	}
	if a.trace != nil && (a.device != "cpu" || a.output != "" || len(a.saves) > 0) {
		return errors.New("--trace runs one invocation on the interpreter, so it cannot go with --device, -o or --save")
	} else if a.trace != nil && a.source.options.Debug == front.NoDebug { // so that every variable is one
		a.source.options.Debug = front.DebugLines
	}
	outputs, err := a.outputs()
	if err != nil {
		return err
	}
	device, err := openDevice(c, a.device)
	if err != nil {
		return err
	}
	a.job.Entry = a.source.pickEntry(path, a.job.Entry)
	if !a.source.envGiven && path != "-" && a.source.formOf(path) != driver.Assembly { // every device has it, and it allows subgroups
		a.source.env, a.source.envGiven = target.Parse("vulkan1.2")
	}
	module, err := c.loadModule(path, &a.source)
	if err != nil {
		return err
	}
	a.job.Module, a.job.Log = (*spirv.Module)(module.Handle()), c.stderr
	if err := a.completeJob(c, outputs); err != nil {
		return inFile(path, err)
	}
	for _, o := range outputs { // before a long run, and before any is written
		if err := c.files.Check(o.path); err != nil {
			return err
		}
	}
	result, err := a.execute(c, device)
	if err != nil {
		return runFailure(path, err)
	} else if a.trace != nil {
		return nil
	}
	return writeResults(c, path, outputs, result)
}

func openDevice(c *console, name string) (*run.Device, error) {
	switch kind, which, _ := strings.Cut(name, ":"); {
	case name == "cpu":
		return run.CPU(), nil
	case kind == "vulkan":
		path, err := helper.Find(remote.Program)
		return (*run.Device)(jobs.NewDevice(&remote.Backend{Path: path, Device: which, Output: c.stderr})), err
	}
	return nil, fmt.Errorf("unknown device %q; the devices are cpu, vulkan and vulkan:NAME", name)
}

func listDevices(c *console) error {
	fmt.Fprintln(c.stdout, "cpu      ", run.CPU().Name())
	path, err := helper.Find(remote.Program)
	if err != nil {
		return err
	}
	command := exec.Command(path)
	command.Stdout, command.Stderr = c.stdout, c.stderr
	if err = command.Run(); errors.As(err, new(*exec.ExitError)) {
		return errReported
	}
	return err
}

func (a *runAction) execute(c *console, device *run.Device) (*run.Result, error) {
	ctx, stop := signal.NotifyContext(c.context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if a.timeout > 0 {
		ctx, stop = context.WithTimeoutCause(ctx, a.timeout, fmt.Errorf("the shader did not end within %v; if it has no endless loop, raise --timeout", a.timeout))
		defer stop()
	}
	if a.trace != nil {
		return nil, a.printTrace(ctx, c)
	}
	started, shown := time.Now(), false
	if c.style != jsonMessages && isTerminal(c.stderr) {
		a.job.Progress = func(done, total int) {
			if shown = time.Since(started) >= progressDelay; shown && total > 0 {
				fmt.Fprintf(c.stderr, "\r%.0f%% in %.0f s\r", 100*float64(done)/float64(total), time.Since(started).Seconds())
			} else if shown {
				fmt.Fprintf(c.stderr, "\rrunning for %.0f s\r", time.Since(started).Seconds())
			}
		}
	}
	result, err := device.Run(ctx, a.job)
	if shown {
		fmt.Fprint(c.stderr, "\x1b[K")
	}
	return result, err
}

// runFailure blames the source line of a fault, and otherwise the input.
func runFailure(path string, err error) error {
	if set, ok := err.(interface{ Unwrap() []error }); ok {
		var each []error
		for _, err := range set.Unwrap() {
			each = append(each, runFailure(path, err))
		}
		return errors.Join(each...)
	}
	if fault, ok := errors.AsType[*run.Fault](err); ok && fault.Line != 0 {
		place := fault.File + ":" + strconv.Itoa(fault.Line)
		if fault.Column != 0 {
			place += ":" + strconv.Itoa(fault.Column)
		}
		return inFile(place, errors.New(fault.Message))
	}
	if fault, ok := errors.AsType[*jobs.Crash](err); ok {
		err = &crash{fault.Cause}
	}
	return inFile(path, err)
}
