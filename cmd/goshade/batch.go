package main

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/spv/ir"
)

// job is the inputs that are worked on together: one, or the stages of a pipeline.
type job struct {
	inputs  []input
	sources []string // what the result depends on, if the batch is being watched
}

// batch holds what compile and check share: their inputs, and how to go through many at once.
type batch struct {
	source  sourceSettings
	inputs  []input
	workers int
	style   messageStyle
	watch   bool

	// compilesAhead says that the task compiles each job's one input, and takes the result from workspace.compiled if it is there.
	compilesAhead bool
}

func (b *batch) flags() []flag {
	return slices.Concat(b.source.flags(), b.source.languageFlags(), []flag{
		operandFlag(b.addInput),
		{"-j", "N", "work on N inputs at a time; the default is one for each core", b.setWorkers},
		b.style.flag(),
		boolFlag("--watch", "keep running, and redo what each change to a file affects", &b.watch),
	})
}

func (b *batch) addInput(path string) error {
	b.inputs = append(b.inputs, input{path, b.source.stage})
	return nil
}

func (b *batch) setWorkers(text string) (err error) {
	if b.workers, err = strconv.Atoi(text); err != nil || b.workers < 1 {
		return fmt.Errorf("%q is not a positive number", text)
	}
	return nil
}

func (b *batch) separateJobs() []job {
	jobs := make([]job, len(b.inputs))
	for i := range jobs {
		jobs[i].inputs = b.inputs[i : i+1]
	}
	return jobs
}

// pipelineJobs puts the stages that must be compiled together into one job.
func (b *batch) pipelineJobs() []job {
	if !b.source.options.GLSL.Relaxed {
		return b.separateJobs()
	}
	named := make([]driver.Input, len(b.inputs))
	for i, in := range b.inputs {
		named[i] = in.named(b.source.stage)
	}
	var jobs []job
	for _, indexes := range b.source.complete().Pipelines(named) {
		jobs = append(jobs, job{inputs: pick(b.inputs, indexes)})
	}
	return jobs
}

func pick[T any](list []T, indexes []int) (picked []T) {
	for _, index := range indexes {
		picked = append(picked, list[index])
	}
	return picked
}

// task does a job, given its inputs as they were named and as they were opened. It runs on many goroutines at once.
type task func(c *console, w *workspace, named []input, opened []driver.Input) (driver.Result, error)

// workspace is the memory that one job after another reuses.
type workspace struct {
	driver.Compiler
	opened   []driver.Input
	compiled []driver.Outcome // for the next jobs, in order
	encoder  ir.Encoder
	output   []byte
}

// run does the jobs, and with --watch goes on redoing them.
func (b *batch) run(c *console, jobs []job, do task) error {
	if len(b.inputs) == 0 {
		return errNoInput
	}
	all := make([]*job, len(jobs))
	for i := range jobs {
		all[i] = &jobs[i]
	}
	if b.watch {
		return b.keepWatching(c, all, do)
	}
	if err := b.source.resolve(c); err != nil {
		return err
	}
	return b.runOnce(c, all, do)
}

// runOnce prints what each job says in the order of the jobs, whichever ends first.
func (b *batch) runOnce(c *console, jobs []*job, do task) error {
	for _, in := range b.inputs { // so that no job replaces the input of a later one
		if in.path != "-" {
			c.files.Protect(in.path)
		}
	}
	if len(jobs) == 1 {
		return b.attempt(c, jobs[0], new(workspace), do)
	}
	b.source.options.Files = new(driver.Snapshot)
	defer func() { b.source.options.Files = driver.Disk{} }()
	order := sequencer{console: c, waiting: make([]*transcript, len(jobs)), started: time.Now()}
	style := c.settledStyle()
	workers := min(cmp.Or(b.workers, runtime.GOMAXPROCS(0)), len(jobs))
	var next atomic.Int64
	work := func() {
		w := worker{console: console{ctx: c.ctx, stdin: c.stdin, style: style, absolutePaths: c.absolutePaths, files: c.files}}
		for {
			// Shares shrink towards the end, so that the workers finish together.
			share := min(max((len(jobs)-int(next.Load()))/(4*workers), 1), spooledJobs)
			first := int(next.Add(int64(share))) - share
			if first >= len(jobs) {
				return
			}
			for end := min(first+share, len(jobs)); first < end; {
				transcripts := b.attemptSome(&w, jobs[first:end], do)
				order.add(first, transcripts)
				first += len(transcripts)
			}
		}
	}
	var helpers sync.WaitGroup
	for range workers - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	order.clearProgress()
	return order.err
}

// worker is what one goroutine keeps from job to job.
type worker struct {
	console   console // the model of each job's own
	workspace workspace
	spool     spool
	outcomes  [compiledTogether]driver.Outcome
}

// attemptSome reads for the first jobs, then does them, then writes for them. A job that
// cannot be read for, as it may be long or wait on a pipe, is done alone and holds back no other.
func (b *batch) attemptSome(w *worker, jobs []*job, do task) []transcript {
	w.spool.reset()
	unread := func(in input) bool {
		return in.path == "-" || !w.spool.readAhead(in.path, w.console.files.Protect(in.path))
	}
	if n := slices.IndexFunc(jobs, func(j *job) bool { return slices.ContainsFunc(j.inputs, unread) }); n >= 0 {
		jobs = jobs[:max(n, 1)]
	}
	transcripts := make([]transcript, len(jobs))
	for i, j := range jobs {
		if b.compilesAhead && len(w.workspace.compiled) == 0 && len(jobs)-i > 1 {
			b.compileAhead(w, jobs[i:min(i+compiledTogether, len(jobs))])
		}
		t := &transcripts[i]
		t.console = w.console
		t.console.stdout, t.console.stderr, t.console.spool = &t.stdout, &t.stderr, &w.spool
		t.err = b.attempt(&t.console, j, &w.workspace, do)
	}
	for i := range transcripts {
		t := &transcripts[i]
		if err := w.spool.flush(&t.console); err != nil {
			t.console.printError(err)
			t.err = cmp.Or(t.err, error(&reported{err}))
		}
	}
	return transcripts
}

// compiledTogether is the best number for driver.CompileEach: with more, the shaders' data leaves the cache.
const compiledTogether = 4

// compileAhead compiles the first jobs, whose inputs are in the spool. It stops at one that may
// include headers: that is seldom small, and alone it goes to the compiler that has read them.
func (b *batch) compileAhead(w *worker, jobs []*job) {
	var room [compiledTogether]driver.Input
	inputs := room[:0]
	for _, j := range jobs {
		in := j.inputs[0].named(b.source.stage)
		in.Origin = driver.InMemory
		if in.Text, _ = w.spool.input(j.inputs[0].path); bytes.Contains(in.Text, []byte("#include")) {
			break
		}
		inputs = append(inputs, in)
	}
	if len(inputs) > 0 {
		w.workspace.compiled = w.workspace.CompileEach(w.console.context(), &b.source.options, w.outcomes[:0], inputs...)
	}
}

// attempt does one job and prints its messages. What it returns is only for the exit status.
func (b *batch) attempt(c *console, j *job, w *workspace, do task) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			*w, err = workspace{}, inFile(j.inputs[0].path, &crash{cause})
		}
		if err != nil {
			c.printError(err)
			err = &reported{err}
		}
	}()
	w.opened = w.opened[:0]
	for i := 0; i < len(j.inputs) && len(w.compiled) == 0; i++ {
		opened, err := c.open(j.inputs[i], b.source.stage)
		if err != nil {
			return err
		}
		w.opened = append(w.opened, opened)
	}
	result, err := do(c, w, j.inputs, w.opened)
	if b.watch {
		j.sources = slices.Concat(result.Read, result.Missed)
	}
	return err
}

// reported is an error that has been printed.
type reported struct{ error }

func (r *reported) Is(target error) bool { return target == errReported }
func (r *reported) Unwrap() error        { return r.error }
