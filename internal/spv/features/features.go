// Package features derives what a module must declare from what it uses: its capabilities,
// its extensions and the interface of each entry point. Front ends leave all that to it.
//
// Where the grammar offers alternatives, one that the module declares already wins. So a
// front end that wants RayTracingNV in place of RayTracingKHR declares just that.
package features

import (
	"math"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Deriver works on one module after another, and keeps its memory. The zero value is ready.
type Deriver struct {
	// Prefer lists the extensions to choose where several would do and the module declares none of them.
	Prefer []string

	m *ir.Module
	summary

	declared   capabilitySet // with all that they imply
	needed     capabilitySet
	order      []grammar.Capability // the needed ones, as they were found
	open       []*grammar.Needs     // what cannot be settled until all else is known
	extensions []string             // the needed ones

	at     ir.ID                        // the instruction being scanned
	openAt []ir.ID                      // the same for each of open
	causes map[grammar.Capability]ir.ID // nil, except for Causes

	flags      []flags    // by ID
	properties []property // likewise
	builtIns   []ir.ID    // the decorations that name one
	shown      []ir.ID    // the debug instructions that name a value with narrow types
	calls      analysis.CallGraph
	roots      []ir.ID
	words      []ir.Word
}

// summary is what holds for the module as a whole.
type summary struct {
	kernel      bool // it is for OpenCL
	stages      stages
	narrow      flags // the 8- and 16-bit types that it declares
	physical    bool  // it has PhysicalStorageBuffer pointers
	deviceScope bool
	inFunctions bool // the scan has passed the globals
	unknown     bool // it has an instruction whose needs cannot be known

	noted grammar.Usage // what the grammar says of these has been
}

// Declare is Deriver.Declare for a single use.
func Declare(m *ir.Module) { new(Deriver).Declare(m) }

// Prune is Deriver.Prune for a single use.
func Prune(m *ir.Module) { new(Deriver).Prune(m) }

// Declare adds the capabilities and extensions that the module needs and lacks, and removes none.
// It adds a memory model if there is none, and turns Logical addressing into
// PhysicalStorageBuffer64 if the module has such pointers.
//
// Each entry point's interface gains the global variables that its call tree uses. Those
// listed already stay, unless they have left the module or its version forbids them.
//
// Debug information adds no capability: a DebugValue that would need one is removed.
func (d *Deriver) Declare(m *ir.Module) {
	d.scan(m)
	d.settleCapabilities()
	d.addCapabilities()
	d.settleExtensions()
	d.addExtensions()
	d.hideNarrowValues()
	d.m = nil
}

// Prune is Declare for a module that has lost instructions: it also removes the capabilities,
// extensions and imports that nothing needs. It keeps any whose uses it cannot all recognize.
func (d *Deriver) Prune(m *ir.Module) {
	d.scan(m)
	changed := d.dropImports()
	d.dropPhysicalAddressing()
	d.settleCapabilities()
	changed = d.dropCapabilities() || changed
	d.addCapabilities()
	d.settleExtensions()
	changed = d.dropExtensions() || changed
	d.addExtensions()
	d.hideNarrowValues()
	if changed {
		m.Reintern()
	}
	d.m = nil
}

// scan visits every instruction once, and completes the interfaces.
func (d *Deriver) scan(m *ir.Module) {
	d.m, d.summary, d.needed = m, summary{}, capabilitySet{}
	d.order, d.open, d.extensions, d.builtIns = d.order[:0], d.open[:0], d.extensions[:0], d.builtIns[:0]
	d.flags, d.properties = ir.Zeroed(d.flags, m.Len()), ir.Sparse(d.properties, m.Len())
	d.at, d.openAt, d.shown = 0, d.openAt[:0], d.shown[:0]
	d.readDeclared()
	d.readEntryPoints()
	for _, id := range m.Sections[ir.Imports] {
		if hasPrefix(m.Args(id), "NonSemantic.Shader.DebugInfo.") {
			d.flags[id] |= debugSet
		}
	}
	for _, id := range m.Sections[ir.ExecutionModes] {
		d.grammarNeeds(id)
	}
	for _, id := range m.Sections[ir.Annotations] {
		if !d.isInertDecoration(id) {
			d.annotation(id)
		}
	}
	d.globals()
	d.scanFunctions()
	for _, id := range m.Sections[ir.EntryPoints] {
		d.completeInterface(id)
	}
	for _, id := range d.builtIns {
		d.at = id
		d.builtIn(id)
	}
	d.at = 0
}

// stages is a set of execution models, grouped by what they mean for built-ins.
type stages uint8

const (
	vertexStage stages = 1 << iota
	tessellationStage
	geometryStage
	fragmentStage
	rayStage
	otherStage
)

func stageOf(model grammar.ExecutionModel) stages {
	switch {
	case model == grammar.ExecutionModelVertex:
		return vertexStage
	case model == grammar.ExecutionModelTessellationControl || model == grammar.ExecutionModelTessellationEvaluation:
		return tessellationStage
	case model == grammar.ExecutionModelGeometry:
		return geometryStage
	case model == grammar.ExecutionModelFragment:
		return fragmentStage
	case model >= grammar.ExecutionModelRayGenerationKHR && model <= grammar.ExecutionModelCallableKHR:
		return rayStage
	}
	return otherStage
}

func (d *Deriver) readEntryPoints() {
	m := d.m
	d.kernel = d.declared.has(grammar.CapabilityKernel) && !d.declared.has(grammar.CapabilityShader) ||
		grammar.MemoryModel(m.Arg(d.memoryModel(), 1)) == grammar.MemoryModelOpenCL
	for _, id := range m.Sections[ir.EntryPoints] {
		if m.Op(id) == grammar.OpEntryPoint {
			model := grammar.ExecutionModel(m.Arg(id, 0))
			d.kernel = d.kernel || model == grammar.ExecutionModelKernel
			d.stages |= stageOf(model)
		}
	}
	if d.kernel {
		d.need(grammar.CapabilityKernel)
	} else {
		d.need(grammar.CapabilityShader)
		d.noted = *grammar.Basic()
		d.noted.Enumerants.Forget(grammar.KindBuiltIn, math.MaxUint64) // their needs depend on their use
	}
	for _, id := range m.Sections[ir.EntryPoints] {
		d.grammarNeeds(id)
	}
}

// memoryModel returns the OpMemoryModel, or zero.
func (d *Deriver) memoryModel() ir.ID {
	for _, id := range d.m.Sections[ir.MemoryModel] {
		if d.m.Op(id) == grammar.OpMemoryModel && len(d.m.Args(id)) == 2 {
			return id
		}
	}
	return 0
}

// settleMemoryModel comes after the scan, which tells the addressing model.
func (d *Deriver) settleMemoryModel() {
	m, id := d.m, d.memoryModel()
	switch {
	case id != 0:
	case d.kernel:
		id = m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelPhysical64), ir.Word(grammar.MemoryModelOpenCL))
	case d.needed.has(grammar.CapabilityVulkanMemoryModel) || d.declared.has(grammar.CapabilityVulkanMemoryModel):
		id = m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelVulkan))
	default:
		id = m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelGLSL450))
	}
	args := m.Args(id)
	if d.physical && grammar.AddressingModel(args[0]) == grammar.AddressingModelLogical {
		args[0] = ir.Word(grammar.AddressingModelPhysicalStorageBuffer64)
	}
	if d.deviceScope && grammar.MemoryModel(args[1]) == grammar.MemoryModelVulkan {
		d.need(grammar.CapabilityVulkanMemoryModelDeviceScope)
	}
	for _, id := range m.Sections[ir.MemoryModel] {
		d.grammarNeeds(id)
	}
}
