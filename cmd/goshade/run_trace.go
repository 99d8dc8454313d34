package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/goshade/goshade/run"
)

func (a *runAction) setTrace(text string) error {
	a.trace = new([3]int)
	for i, part := range strings.Split(text, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(part), 10, 31)
		if err != nil || i >= len(a.trace) {
			return fmt.Errorf("expected X[,Y[,Z]], in whole numbers from 0, but got %q", text)
		}
		a.trace[i] = int(n)
	}
	return nil
}

// printTrace prints a row for each line that runs, with the values given there. It does so after a failed check too.
func (a *runAction) printTrace(ctx context.Context, c *console) error {
	steps, err := run.Trace(ctx, a.job, *a.trace)
	var text []byte
	for i, step := range steps {
		if i == 0 || step.Name == "" || step.Line != steps[i-1].Line || step.Depth != steps[i-1].Depth {
			text = fmt.Appendf(text, "\n%s%s:%d:", strings.Repeat("  ", step.Depth), cmp.Or(step.File, step.Function), step.Line)
		}
		if step.Name != "" {
			text = fmt.Appendf(text, " %s = %s;", step.Name, step.Value)
		}
		if step.NaN {
			text = append(text, " (a NaN arises here)"...)
		}
	}
	if len(text) == 0 {
		return cmp.Or(err, errors.New("the module has no source lines or names to trace; compile it with -g"))
	}
	return cmp.Or(c.write("-", append(text[1:], '\n')), err)
}
