package translation

import "github.com/goshade/goshade/translate/host"

// The public description of a translation.
type (
	Map       = host.Map
	Entry     = host.Entry
	Variable  = host.Variable
	Resource  = host.Resource
	Sampler   = host.Sampler
	Uniform   = host.Uniform
	Constant  = host.Constant
	Extra     = host.Extra
	ExtraKind = host.ExtraKind
	Slot      = host.Slot
	Remap     = host.Remap
)

// The kinds of extra data.
const (
	BufferSize     = host.BufferSize
	WorkgroupCount = host.WorkgroupCount
	BaseVertex     = host.BaseVertex
	BaseInstance   = host.BaseInstance
)
