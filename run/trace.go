package run

import (
	"context"
	"errors"

	"github.com/goshade/goshade/internal/exec/interp"
	"github.com/goshade/goshade/internal/exec/job"
)

// Step is one thing that a traced invocation did: it entered a line, or gave a name a value.
type Step struct {
	File     string // empty if the module has no source lines
	Line     int
	Function string
	Depth    int // of calls; zero in the entry point
	// Name is that of a variable, a parameter or a buffer's member. Value is all of the variable, as GLSL
	// would spell it, or only the part stored if the variable is large. Both are empty for a line that is entered.
	Name, Value string
	NaN         bool // one arises here, from operands that have none
}

// ErrTraceCut is the error for an invocation that takes more than 100,000 steps.
var ErrTraceCut = errors.New("the trace was cut after 100,000 steps")

// Trace runs one invocation of a job on the interpreter, and returns what it did. The invocation is
// named as in a [Fault]. Only its workgroup, its quad of pixels or its vertex runs, and nothing is stored in
// the job's Resources. Compile with debug information, and without optimizing, to see every variable.
//
// With a [*Fault], [ErrTraceCut] or the context's cause come the steps up to there.
func Trace(ctx context.Context, j Job, invocation [3]int) (steps []Step, err error) {
	defer catchCrash(&err)
	fields, err := readResources(j.Resources)
	if err != nil {
		return nil, err
	}
	backend := interp.Backend{}
	prepared, err := j.prepare(backend, fields)
	if err != nil {
		return nil, err
	}
	prepared.Trace = &job.Trace{Invocation: invocation}
	if err = publish(backend.Run(ctx, prepared)); err == nil && prepared.Trace.Cut {
		err = ErrTraceCut
	}
	for _, step := range prepared.Trace.Steps {
		steps = append(steps, Step(step))
	}
	return steps, err
}
