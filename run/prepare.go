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

// prepare checks a job and lays its values out for a device.
func prepare(j *Job) (*job.Job, error) {
	if j.Module == nil {
		return nil, errors.New("the job has no module")
	}
	if err := j.Module.Validate(&spirv.ValidateOptions{SkipBlockLayout: true}); err != nil {
		return nil, err
	}
	module := (*ir.Handle)(j.Module).Module()
	spec, err := marshal.Specialize(module, j.Spec)
	if err != nil {
		return nil, err
	}
	shader, err := job.Load(module, j.Entry, spec)
	if err != nil {
		return nil, err
	}
	if err := j.checkCounts(shader.Stage); err != nil {
		return nil, err
	}
	prepared := &job.Job{
		Shader: shader, Log: j.Log, Report: j.Progress, Unchecked: j.Unchecked, SubgroupSize: j.SubgroupSize,
		Groups: [3]int{max(j.Groups[0], 1), max(j.Groups[1], 1), max(j.Groups[2], 1)},
		Width:  max(j.Width, 1), Height: max(j.Height, 1), Vertices: j.Vertices, Instances: max(j.Instances, 1),
	}
	return prepared, bind(prepared, j.Bind)
}

// checkCounts refuses those that are out of range, or meant for another stage.
func (j *Job) checkCounts(stage grammar.ExecutionModel) error {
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
			if n != 0 && stage != counts.stage {
				return fmt.Errorf("the job gives %s, but its shader's stage is %v", counts.what, stage)
			}
			if n < 0 || int64(n) > job.MaxBytes/product {
				return fmt.Errorf("%v cannot be %s: none may be negative, nor their product above %d", counts.values, counts.what, job.MaxBytes)
			}
			product *= int64(max(n, 1))
		}
	}
	return nil
}
