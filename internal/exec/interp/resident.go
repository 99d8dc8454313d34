package interp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
)

// resident is a buffer or an image that lasts from one run to the next.
type resident struct {
	data  []byte
	turn  chan struct{} // full while a run or a transfer has the data
	order uintptr       // in which residents are locked, so that two runs cannot wait for each other
}

func newResident(data []byte) *resident {
	r := &resident{data: data, turn: make(chan struct{}, 1)}
	r.order = reflect.ValueOf(r).Pointer()
	return r
}

// NewBuffer makes a resident buffer.
func (Backend) NewBuffer(_ context.Context, size int, data []byte) (job.Memory, error) {
	r := newResident(make([]byte, size))
	copy(r.data, data)
	return r, nil
}

// NewImage makes a resident image.
func (Backend) NewImage(_ context.Context, m *job.Image) (job.Memory, error) {
	return newResident(slices.Clone(m.Data)), nil
}

// Prepare keeps nothing: a job is compiled with its uniforms and the sizes of its buffers as constants.
func (Backend) Prepare(j *job.Job) (job.Resource, error) {
	_, err := subgroupSizeOf(j)
	return nil, err
}

// Close leaves the data to the garbage collector.
func (*resident) Close() {}

func (r *resident) lock(ctx context.Context) error {
	select {
	case r.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (r *resident) unlock() { <-r.turn }

func (r *resident) Read(ctx context.Context, offset int, into []byte) error {
	return r.move(ctx, into, r.data[offset:])
}

func (r *resident) Write(ctx context.Context, offset int, data []byte) error {
	return r.move(ctx, r.data[offset:], data)
}

func (r *resident) move(ctx context.Context, to, from []byte) error {
	if err := r.lock(ctx); err != nil {
		return err
	}
	defer r.unlock()
	copy(to, from)
	return nil
}

// residentsOf lists those that the jobs use, in the order for locking.
func residentsOf(jobs []*job.Job) []*resident {
	used := map[*resident]bool{}
	for _, j := range jobs {
		for memory := range j.Residents {
			used[memory.(*resident)] = true
		}
	}
	return slices.SortedFunc(maps.Keys(used), func(a, b *resident) int { return cmp.Compare(a.order, b.order) })
}

// attach gives a job's resident buffers and images their data.
func attach(j *job.Job) {
	for _, buffer := range j.Buffers {
		if buffer.Resident != nil {
			buffer.Data = buffer.Resident.(*resident).data
		}
	}
	for _, image := range j.Images {
		if image.Resident != nil {
			image.Data = image.Resident.(*resident).data
		}
	}
}

// readGroups sets the workgroup counts of an indirect dispatch.
func readGroups(j *job.Job) error {
	counts, product := j.Indirect.(*resident).data[j.IndirectOffset:], 1.0
	for axis := range j.Groups {
		count := job.Get(counts[4*axis:], 4)
		j.Groups[axis], product = int(min(count, job.MaxBytes)), product*float64(count)
	}
	if product > job.MaxBytes {
		return fmt.Errorf("the indirect buffer asks for %v workgroups, whose product is above %d", j.Groups, job.MaxBytes)
	}
	return nil
}

// shareHistories lets the race check see that two bindings are the same resident memory.
func (c *compiler) shareHistories() {
	owners := make([]job.Memory, 1, len(c.regions))
	for _, buffer := range c.Buffers {
		owners = append(owners, buffer.Resident)
	}
	for _, image := range c.Images {
		owners = append(owners, image.Resident)
	}
	shared := map[job.Memory]*history{}
	for i, owner := range owners {
		if owner != nil && c.regions[i].history != nil {
			shared[owner] = c.regions[i].history
		}
	}
	for i, owner := range owners {
		if owner != nil {
			c.regions[i].history = shared[owner]
		}
	}
}
