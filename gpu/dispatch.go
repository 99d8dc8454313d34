package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Grid says which invocations a dispatch has. A component that is zero counts as one.
type Grid struct {
	Groups UVec3 // the number of workgroups
	// Size is that of each workgroup. If it is left out, it is read from the directive in the kernel's
	// source file; where that cannot be done, the dispatch is refused.
	Size UVec3
}

// Dispatch runs a kernel natively, with a goroutine for each invocation, so the race detector
// sees the kernel's data races. It stops at an invocation that panics, or at a barrier that
// only part of a workgroup reaches, and returns that as an error.
func Dispatch[Resources any](grid Grid, kernel func(Compute, *Resources), resources *Resources) error {
	return dispatch(grid, kernel, func(c Compute, _ *struct{}) { kernel(c, resources) })
}

// DispatchShared is [Dispatch] for a kernel with shared memory, which starts zeroed in each workgroup.
func DispatchShared[Resources, Shared any](grid Grid, kernel func(Compute, *Resources, *Shared), resources *Resources) error {
	return dispatch(grid, kernel, func(c Compute, shared *Shared) { kernel(c, resources, shared) })
}

func dispatch[Shared any](grid Grid, kernel any, invoke func(Compute, *Shared)) (err error) {
	if grid.Size == (UVec3{}) {
		if grid.Size, err = declaredSize(kernel); err != nil {
			return fmt.Errorf("gpu: set Grid.Size to the kernel's workgroup size, since %w", err)
		}
	}
	one := UVec3{1, 1, 1}
	grid = Grid{Max(grid.Groups, one), Max(grid.Size, one)}
	var (
		workers sync.WaitGroup
		failure atomic.Pointer[error]
	)
	// Each worker has its own share of the workgroups. Taking them from a queue would order
	// them in the eyes of the race detector.
	count := uint64(max(2, runtime.GOMAXPROCS(0)))
	for first := range count {
		workers.Go(func() {
			for i := first; i < volume(grid.Groups) && failure.Load() == nil; i += count {
				shared := new(Shared)
				if err := grid.runGroup(point(i, grid.Groups), func(c Compute) { invoke(c, shared) }); err != nil {
					failure.CompareAndSwap(nil, &err)
				}
			}
		})
	}
	workers.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

func volume(size UVec3) uint64 { return uint64(size.X) * uint64(size.Y) * uint64(size.Z) }

func point(index uint64, size UVec3) UVec3 {
	width, height := uint64(size.X), uint64(size.Y)
	return UVec3{uint32(index % width), uint32(index / width % height), uint32(index / width / height)}
}

// workgroup lets the invocations of one workgroup meet. They tell runGroup when they wait or
// end, and learn nothing of each other until a barrier opens, so no race is hidden.
type workgroup struct {
	events chan event
}

type event struct {
	resume chan bool // of an invocation that waits at a barrier; nil for one that has ended
	err    error
}

var errDivergentBarrier = errors.New("some invocations ended while others waited at a barrier")

func (w *workgroup) wait() {
	resume := make(chan bool)
	w.events <- event{resume: resume}
	if !<-resume {
		runtime.Goexit()
	}
}

func (w *workgroup) invoke(c Compute, kernel func(Compute)) {
	defer func() {
		var end event
		if cause := recover(); cause != nil {
			end.err = fmt.Errorf("invocation %v panicked: %v\n\n%s", c.Global, cause, debug.Stack())
		}
		w.events <- end
	}()
	kernel(c)
}

func (g Grid) runGroup(group UVec3, kernel func(Compute)) (err error) {
	size := uint32(volume(g.Size))
	w := &workgroup{make(chan event, size)}
	for i := range size {
		local := point(uint64(i), g.Size)
		go w.invoke(Compute{
			Global: group.Mul(g.Size).Add(local), Local: local, LocalIndex: i, Group: group, Groups: g.Groups,
			Subgroup: i, Subgroups: size, SubgroupSize: 1, workgroup: w,
		}, kernel)
	}
	for running := int(size); running > 0; {
		var waiting []chan bool
		for range running {
			if e := <-w.events; e.resume != nil {
				waiting = append(waiting, e.resume)
			} else if err == nil {
				err = e.err
			}
		}
		if err == nil && len(waiting) > 0 && len(waiting) < running {
			err = errDivergentBarrier
		}
		for _, resume := range waiting {
			resume <- err == nil
		}
		running = len(waiting)
	}
	if err != nil {
		return fmt.Errorf("gpu: workgroup %v: %w", group, err)
	}
	return nil
}
