package marshal

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/spv/analysis"
)

// pathError says where in a value something is wrong.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return e.path + ": " + e.err.Error() }
func (e *pathError) Unwrap() error { return e.err }

// Within puts a step, such as a name or "[2]", before the place that err names. It returns nil for nil.
func Within(step string, err error) error {
	const longestPath = 200
	inner, nested := errors.AsType[*pathError](err)
	switch {
	case err == nil:
		return nil
	case !nested:
		return &pathError{step, err}
	case len(inner.path) > longestPath && step != "" && (step[0] == '.' || step[0] == '['):
		return inner
	}
	return &pathError{step + inner.path, inner.err}
}

// inPart is Within for a member or an element.
func inPart(t *analysis.Type, i int, err error) error {
	if err == nil {
		return nil
	}
	if t.Kind == analysis.Struct {
		return Within("."+memberName(t, i), err)
	}
	return Within(fmt.Sprintf("[%d]", i), err)
}
