package interp

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goshade/goshade/internal/exec/job"
)

// Backend is the interpreter as a device.
type Backend struct{}

// Name describes the device.
func (Backend) Name() string { return "goshade interpreter" }

// Close does nothing.
func (Backend) Close() error { return nil }

const (
	defaultSubgroupSize = 32
	maxRegisterBytes    = 1 << 30 // of all workers together
	reportEvery         = 100 * time.Millisecond
)

// dispatch is what the workers of one job share.
type dispatch struct {
	*job.Job
	*program
	places       *places
	subgroupSize int

	started, finished atomic.Int64
	limit             atomic.Int64 // groups from this one on are not wanted

	mutex    sync.Mutex // guards the rest, the histories of buffers and images, and atomic instructions
	released map[int64]uint32
	failure  error // that of the group at limit
}

// worker runs one group at a time.
type worker struct {
	*dispatch
	group  int64
	waves  []*wave
	memory []region // the program's regions, with shared memory of its own
	locked bool     // it holds the mutex
	clocks
}

// abandoned is the panic that ends a group that is no longer wanted.
type abandoned struct{}

// Run compiles each job and runs it on all cores.
func (Backend) Run(ctx context.Context, jobs ...*job.Job) error {
	for _, r := range residentsOf(jobs) {
		if err := r.lock(ctx); err != nil {
			return err
		}
		defer r.unlock()
	}
	// The first job of each shader is compiled now, to find what the interpreter lacks. The rest can wait.
	ready, seen := make([]*dispatch, len(jobs)), map[*job.Shader]bool{}
	var err error
	for i, j := range jobs {
		if !seen[j.Shader] {
			if ready[i], err = newDispatch(j); err != nil {
				return job.InStep(jobs, i, err)
			}
		}
		seen[j.Shader] = true
	}
	for i, j := range jobs {
		d := ready[i]
		if ready[i] = nil; d == nil {
			d, err = newDispatch(j)
		}
		if err == nil {
			err = d.run(ctx)
		}
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			return job.InStep(jobs, i, err)
		}
	}
	return nil
}

func subgroupSizeOf(j *job.Job) (int, error) {
	if !slices.Contains([]int{0, 4, 8, 16, 32, 64}, j.SubgroupSize) {
		return 0, job.Unsupportedf("the interpreter's subgroups have 4, 8, 16, 32 or 64 invocations, not %d", j.SubgroupSize)
	}
	return cmp.Or(j.SubgroupSize, defaultSubgroupSize), nil
}

func newDispatch(j *job.Job) (d *dispatch, err error) {
	attach(j)
	d = &dispatch{Job: j, places: placesOf(j), released: map[int64]uint32{}}
	if d.subgroupSize, err = subgroupSizeOf(j); err != nil {
		return nil, err
	}
	if d.program, err = compile(j, d.places); err != nil {
		return nil, err
	}
	if d.mostWorkers() == 0 {
		return nil, job.Unsupportedf("the variables of one workgroup need more than the interpreter's limit of %d MiB", maxRegisterBytes>>20)
	}
	return d, nil
}

func (d *dispatch) mostWorkers() int64 {
	return maxRegisterBytes / (8 * int64(d.rows*d.width) * int64(d.wavesAtOnce()))
}

func (d *dispatch) run(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if d.Indirect != nil {
		if err := readGroups(d.Job); err != nil {
			return err
		}
		d.places = placesOf(d.Job)
	}
	workers := min(int64(runtime.GOMAXPROCS(0)), d.places.groups, d.mostWorkers())
	if d.prints {
		workers = 1 // so that lines come in the same order every time
	}
	if d.limit.Store(d.places.groups); d.Trace != nil {
		group, index, err := d.places.find(d.Trace.Invocation)
		if err != nil {
			return err
		}
		d.places.traced, workers = index, 1
		d.started.Store(group)
		d.limit.Store(group + 1)
	}
	return d.supervise(ctx, int(workers))
}

// wavesAtOnce is one unless barriers make the waves of a group take turns.
func (d *dispatch) wavesAtOnce() int {
	if d.barriers {
		return (d.places.size + maxLanes - 1) / maxLanes
	}
	return 1
}

func (d *dispatch) supervise(ctx context.Context, workers int) error {
	done, ticker := make(chan struct{}), time.NewTicker(reportEvery)
	defer ticker.Stop()
	for range workers {
		go func() {
			d.work()
			done <- struct{}{}
		}()
	}
	for canceled := ctx.Done(); workers > 0; {
		select {
		case <-done:
			workers--
		case <-canceled:
			canceled = nil
			d.fail(-1, context.Cause(ctx))
		case <-ticker.C:
			if d.Report != nil {
				d.Report(int(min(d.finished.Load(), math.MaxInt)), int(min(d.places.groups, math.MaxInt)))
			}
		}
	}
	return d.failure
}

// fail keeps the failure of the lowest group, so that the error does not depend on timing.
func (d *dispatch) fail(group int64, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if group < d.limit.Load() {
		d.limit.Store(group)
		d.failure = err
	}
}

func (d *dispatch) work() {
	w := &worker{dispatch: d}
	defer func() {
		w.unlock()
		switch cause := recover().(type) {
		case nil, abandoned:
		case *Fault:
			d.fail(w.group, cause)
		default:
			d.fail(-1, &job.Crash{Cause: fmt.Sprint(cause)})
		}
	}()
	w.allocateMemory()
	for range d.wavesAtOnce() {
		w.waves = append(w.waves, newWave(w))
	}
	for {
		if w.group = d.started.Add(1) - 1; w.group >= d.limit.Load() {
			return
		}
		w.runGroup()
		d.finished.Add(1)
	}
}

func (w *worker) runGroup() {
	w.clocks = clocks{}
	w.resetSharedMemory()
	for base := 0; base < w.places.size; base += maxLanes {
		wave := w.waves[base/maxLanes%len(w.waves)]
		wave.launch(base)
		wave.resume()
	}
	for w.barriers && w.meet() {
		for _, wave := range w.waves {
			wave.resume()
		}
	}
}

// meet reports whether any wave has stopped at a barrier, and checks that all lanes have.
func (w *worker) meet() bool {
	first := slices.IndexFunc(w.waves, func(wave *wave) bool { return wave.barrier != nil })
	if first < 0 {
		return false
	}
	if w.Unchecked {
		return true
	}
	arrived := w.waves[first]
	for _, wave := range w.waves {
		absent := wave.launched
		if wave.barrier == arrived.barrier {
			absent &^= wave.mask
		}
		if absent != 0 {
			arrived.fault(arrived.barrier.site, arrived.low, Barrier, "this barrier is not reached by "+w.places.name(w.group, wave.base+absent.first()))
		}
	}
	w.passed = w.tick()
	return true
}

// lock takes the mutex unless the worker has it.
func (w *worker) lock() {
	if !w.locked {
		w.mutex.Lock()
		w.locked = true
	}
}

func (w *worker) unlock() {
	if w.locked {
		w.locked = false
		w.mutex.Unlock()
	}
}
