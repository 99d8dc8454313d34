package run

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
)

// load checks a module and returns a job for it, with nothing bound.
func (o *KernelOptions) load(public *spirv.Module) (*job.Job, error) {
	if err := public.Validate(&spirv.ValidateOptions{SkipBlockLayout: true}); err != nil {
		return nil, err
	}
	module := (*ir.Handle)(public).Module()
	spec, err := marshal.Specialize(module, o.Spec)
	if err != nil {
		return nil, err
	}
	shader, err := job.Load(module, o.Entry, spec)
	if err != nil {
		return nil, err
	}
	return &job.Job{Shader: shader, Log: o.Log, Unchecked: o.Unchecked, SubgroupSize: o.SubgroupSize}, nil
}

// prepare checks a job and lays its values out for a device.
func (j *Job) prepare(backend job.Backend, fields *resourceFields) (*job.Job, error) {
	if j.Module == nil {
		return nil, errors.New("the job has no module")
	}
	options := KernelOptions{j.Entry, fields.withSpec(j.Module, j.Spec), j.SubgroupSize, j.Unchecked, j.Log}
	prepared, err := options.load(j.Module)
	if err != nil {
		return nil, err
	}
	if err := j.setCounts(prepared); err != nil {
		return nil, err
	}
	prepared.Report = j.Progress
	return prepared, (&binder{backend: backend}).bind(prepared, j.Bind, fields)
}

// setCounts refuses those that are out of range, or meant for another stage.
func (j *Job) setCounts(to *job.Job) error {
	for _, counts := range [...]struct {
		what   string
		stage  grammar.ExecutionModel
		values []int
	}{
		{"a number of workgroups", grammar.ExecutionModelGLCompute, j.Groups[:]},
		{"a size in pixels", grammar.ExecutionModelFragment, []int{j.Width, j.Height}},
		{"a number of vertices", grammar.ExecutionModelVertex, []int{j.Vertices, j.Instances}},
	} {
		product := int64(1)
		for _, n := range counts.values {
			if n != 0 && to.Stage != counts.stage {
				return fmt.Errorf("the job gives %s, but its shader's stage is %v", counts.what, to.Stage)
			}
			if n < 0 || int64(n) > job.MaxBytes/product {
				return fmt.Errorf("%v cannot be %s: none may be negative, nor their product above %d", counts.values, counts.what, job.MaxBytes)
			}
			product *= int64(max(n, 1))
		}
	}
	to.Groups = [3]int{max(j.Groups[0], 1), max(j.Groups[1], 1), max(j.Groups[2], 1)}
	to.Width, to.Height, to.Vertices, to.Instances = max(j.Width, 1), max(j.Height, 1), j.Vertices, max(j.Instances, 1)
	return nil
}
