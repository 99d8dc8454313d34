package run

import (
	"cmp"
	"fmt"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (b *binder) bindInput(j *job.Job, index int, list []assignment) error {
	v, isVertex := j.Variables[index], j.Stage == grammar.ExecutionModelVertex
	if len(list) == 0 && v.Used && (isVertex || !j.Interpolated(v)) {
		return fmt.Errorf("the input %s is not bound", title(v))
	}
	if err := sortAssignments(list); err != nil || len(list) == 0 {
		return err
	}
	var buffer job.Buffer
	if isVertex {
		count, err := b.mapper.Encode(j, &buffer, 0, v.Type.ArrayOf(0), list[0].value)
		if j.Vertices = cmp.Or(j.Vertices, count); err == nil && (count < j.Vertices || count == 0) {
			err = fmt.Errorf("it has values for %d vertices, but needs them for %d", count, max(j.Vertices, 1))
		}
		j.Data[index] = buffer.Data
		return marshal.Within(list[0].Name, err)
	}
	for _, a := range append([]assignment{{job.Target{Variable: v, Member: ir.NoMember, Name: v.Name}, nil}}, list...) {
		if _, err := b.mapper.Encode(j, &buffer, a.Part().Offset, a.Part().Type, a.value); err != nil {
			return marshal.Within(a.Name, err)
		}
	}
	j.Data[index] = buffer.Data
	return nil
}

// outputCount returns the number of pixels or vertices.
func outputCount(j *job.Job) int64 {
	return int64(j.Width) * int64(j.Height) * int64(j.Vertices) * int64(j.Instances)
}

func allocateOutputs(j *job.Job) error {
	j.Vertices = max(j.Vertices, 1)
	for i, v := range j.Variables {
		if v.Class != grammar.StorageClassOutput || !v.Used {
			continue
		}
		if outputCount(j) >= job.MaxBytes/int64(max(v.Type.Step(), 1)) {
			return fmt.Errorf("the output %s would take 2 GiB or more", title(v))
		}
		j.Data[i] = make([]byte, int(outputCount(j))*v.Type.Step())
	}
	return nil
}
