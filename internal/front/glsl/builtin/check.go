package builtin

import (
	"fmt"

	"github.com/goshade/goshade/internal/front/glsl/types"
)

// rule looks at the arguments of a call whose types, modes and constness are right.
type rule func(in *inspection)

// inspection is a call being checked.
type inspection struct {
	*Site
	*Overload
	result types.Type
	fault  *Fault
}

// NeedsCheck reports whether Check has anything to do.
func (o *Overload) NeedsCheck() bool { return o.rule != nil }

// Check applies the rules that go beyond the parameters' types, modes and constness. It
// returns the type of the result, even with a fault.
func (o *Overload) Check(site *Site) (result types.Type, fault *Fault) {
	if o.rule == nil {
		return o.Result, nil
	}
	in := inspection{Site: site, Overload: o, result: o.Result}
	o.rule(&in)
	return in.result, in.fault
}

// require notes a fault in an argument unless ok holds. Only the first fault is kept.
func (in *inspection) require(ok bool, argument int, format string, details ...any) bool {
	if !ok && in.fault == nil {
		in.fault = &Fault{argument, fmt.Sprintf(format, details...)}
	}
	return ok
}

// number returns a constant argument's first component, and zero for any other argument.
func (in *inspection) number(argument int) uint32 {
	if value := in.Args[argument].Value; len(value) > 0 {
		return uint32(value[0])
	}
	return 0
}

// requireRange checks every component of a 32-bit argument, if it is constant.
func (in *inspection) requireRange(argument int, what string, least, most int32) {
	if in.Args[argument].Constness != Constant {
		return
	}
	for _, bits := range in.Args[argument].Value {
		if n := int32(bits); n < least || n > most {
			in.require(false, argument, "the %s of %s must be from %d to %d, but is %d", what, in.Name, least, most, n)
		}
	}
}
