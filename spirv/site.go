package spirv

import (
	"runtime"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// site is the top of the stack during a call of this package. It is resolved only for a message.
type site [12]uintptr

//go:noinline
func callSite() (s site) {
	const skipped = 2 // runtime.Callers and this function
	runtime.Callers(skipped, s[:])
	return s
}

// resolve names the outermost call into this package, and where it was made.
func (s site) resolve() (call BuildError) {
	const prefix, helpers = "github.com/goshade/goshade/spirv.", "github.com/goshade/goshade/internal/spv/build."
	frames := runtime.CallersFrames(slices.DeleteFunc(s[:], func(pc uintptr) bool { return pc == 0 }))
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		call.File, call.Line = frame.File, frame.Line
		if strings.HasPrefix(frame.Function, helpers) {
			continue
		}
		if !strings.HasPrefix(frame.Function, prefix) {
			break
		}
		call.Call = frame.Function[strings.LastIndexByte(frame.Function, '.')+1:]
	}
	return call
}

// siteLocator lets the validator and the interpreter name the line of Go that made an instruction.
type siteLocator []site

func (l siteLocator) Locate(pos diag.Pos) diag.Location {
	if int(pos) >= len(l) {
		return diag.Location{}
	}
	call := l[pos].resolve()
	return diag.Location{File: call.File, Line: call.Line}
}
