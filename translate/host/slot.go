package host

// Slot is where a host binds something.
type Slot struct {
	// Group is the descriptor set, register space or bind group; zero where the target has none.
	Group uint32 `json:"group"`
	// Index is the binding, register or argument index.
	Index uint32 `json:"index"`
}

// Remap moves one resource.
type Remap struct {
	// Set and Binding pick the resource, unless PushConstants does.
	Set, Binding  uint32
	PushConstants bool

	To Slot
	// Sampler is for the sampler of a combined image, where the target splits those.
	// Nil leaves it to the target's rule, applied to To.
	Sampler *Slot
}
