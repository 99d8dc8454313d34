package gpu

// Compute is the first parameter of a kernel: it says which invocation is running.
type Compute struct {
	Global     UVec3  `gpu:"builtin=GlobalInvocationId"`   // the invocation within the dispatch
	Local      UVec3  `gpu:"builtin=LocalInvocationId"`    // the invocation within its workgroup
	LocalIndex uint32 `gpu:"builtin=LocalInvocationIndex"` // Local as one number, with X varying fastest
	Group      UVec3  `gpu:"builtin=WorkgroupId"`          // the workgroup within the dispatch
	Groups     UVec3  `gpu:"builtin=NumWorkgroups"`        // the number of workgroups

	Subgroup     uint32 `gpu:"builtin=SubgroupId"`                // the subgroup within the workgroup
	Subgroups    uint32 `gpu:"builtin=NumSubgroups"`              // the number of subgroups in the workgroup
	SubgroupSize uint32 `gpu:"builtin=SubgroupSize"`              // natively, 1
	Lane         uint32 `gpu:"builtin=SubgroupLocalInvocationId"` // the invocation within its subgroup

	workgroup *workgroup
}

// Barrier waits until every invocation of the workgroup has called it. After it, each sees what
// the others wrote before it to shared memory, and to buffers and images tagged coherent.
//
//gpu:intrinsic barrier
func (c Compute) Barrier() {
	if c.workgroup != nil {
		c.workgroup.wait()
	}
}

// Vertex is the first parameter of a vertex shader.
type Vertex struct {
	Index    uint32 `gpu:"builtin=VertexIndex"`
	Instance uint32 `gpu:"builtin=InstanceIndex"`

	_ *struct{} // literals must name their fields, so that more can be added
}

// Fragment is the first parameter of a fragment shader.
type Fragment struct {
	Coord       Vec4 `gpu:"builtin=FragCoord"` // the pixel's centre from the top left, its depth, and 1/w
	FrontFacing bool `gpu:"builtin=FrontFacing"`
	PointCoord  Vec2 `gpu:"builtin=PointCoord"`

	_ *struct{} // literals must name their fields, so that more can be added
}

// Discard ends the invocation and drops its fragment.
// It has no native meaning and panics; execute such a shader with package run.
//
//gpu:intrinsic discard
func (Fragment) Discard() { panic(deviceOnly("Discard")) }

// DFdx returns how much x changes from this fragment to the next in its row.
// It has no native meaning and panics; execute such a shader with package run.
//
//gpu:intrinsic derivative x
func DFdx[T Float](x T) T { panic(deviceOnly("DFdx")) }

// DFdy returns how much x changes from this fragment to the next in its column.
// It has no native meaning and panics; execute such a shader with package run.
//
//gpu:intrinsic derivative y
func DFdy[T Float](x T) T { panic(deviceOnly("DFdy")) }

// Fwidth returns Abs(DFdx(x)) + Abs(DFdy(x)).
// It has no native meaning and panics; execute such a shader with package run.
//
//gpu:intrinsic derivative width
func Fwidth[T Float](x T) T { panic(deviceOnly("Fwidth")) }
