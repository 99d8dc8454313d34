package job

// MaxTraceSteps bounds a trace.
const MaxTraceSteps = 100_000

// Trace asks the interpreter to run only what one invocation needs, and holds what that invocation did.
type Trace struct {
	Invocation [3]int
	Steps      []TraceStep
	Cut        bool // the run was stopped at MaxTraceSteps
}

// TraceStep has the fields of the public run.Step.
type TraceStep struct {
	File        string
	Line        int
	Function    string
	Depth       int
	Name, Value string
	NaN         bool
}
