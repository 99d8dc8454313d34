package flow

// Jump says what an edge of the control-flow graph means in a structured program.
type Jump uint8

// The kinds of edge. Break, BreakLoop and Continue are statements of a language like C.
// The others lead where control would go anyway.
const (
	Unstructured Jump = iota // no valid shader has such an edge
	Next                     // to the next block of the same construct, or from a header into its construct
	Rejoin                   // to the merge block of the innermost construct, which is a selection
	FallThrough              // from one case of a switch to the next
	Repeat                   // the back edge of a loop
	Break                    // to the merge block of the innermost loop or switch
	BreakLoop                // to the merge block of the innermost loop, from inside a switch in that loop
	Continue                 // to the continue target of the innermost loop, perhaps from inside a switch
	Goto                     // only in Regions: to the block of a Guard
)

// Jump classifies the edge between two blocks that are in Order.
func (t *Nesting) Jump(from, to int32) Jump {
	source, target := &t.Nodes[from], &t.Nodes[to]
	construct, loop := t.ConstructAt(from), t.LoopAt(from)
	continuing := source.Continuing && source.Kind != Loop
	switch owner := target.Owner; {
	case target.Rank <= source.Rank:
		return when(to == loop && construct == loop && (continuing || from == to && target.Continue == to), Repeat)
	case loop != None && t.Nodes[loop].Latch == from && to != t.Nodes[loop].Merge:
		return Unstructured
	case owner == None && target.Parent != construct:
		return Unstructured
	case owner == None && source.Kind != Plain:
		return Next
	case target.Case == to:
		return when(owner == None, FallThrough)
	case owner == None:
		return when(target.Case == source.Case && target.Continuing == source.Continuing, Next)
	case t.Nodes[owner].Merge != to:
		return when(owner == loop, Continue)
	case owner == loop && continuing && t.Nodes[loop].Latch != from:
		return Unstructured
	case owner == t.BreakableAt(from):
		return Break
	case owner == loop:
		return BreakLoop
	default:
		return when(owner == construct, Rejoin)
	}
}

func when(structured bool, jump Jump) Jump {
	if structured {
		return jump
	}
	return Unstructured
}

// IsStatement reports whether the edge needs a break or a continue.
func (j Jump) IsStatement() bool { return j == Break || j == BreakLoop || j == Continue }
