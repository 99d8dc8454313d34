package studio

import (
	"context"
	"errors"
	"fmt"

	"github.com/goshade/goshade/run"
)

type traceRequest struct {
	frame
	X, Y int
}

type trace struct {
	Steps []run.Step `json:"steps"`
	// Failure is a check that failed at the last step, and Notice another reason why the steps end there.
	Failure string `json:"failure,omitempty"`
	Notice  string `json:"notice,omitempty"`
}

func (s *Studio) trace(ctx context.Context, r traceRequest) (*trace, error) {
	r.Probe = nil
	job, err := s.job(ctx, &r.frame)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, traceTime)
	defer cancel()
	t := &trace{}
	switch t.Steps, err = run.Trace(ctx, job, [3]int{r.X, r.Y}); {
	case err == nil:
	case ctx.Err() != nil:
		t.Notice = fmt.Sprintf("The trace was cut: the pixel was still running after %v.", traceTime)
	case errors.Is(err, run.ErrTraceCut):
		t.Notice = fmt.Sprintf("The trace was cut after %d steps.", len(t.Steps))
	case len(t.Steps) == 0:
		return nil, err
	default:
		t.Failure = err.Error()
	}
	return t, nil
}
