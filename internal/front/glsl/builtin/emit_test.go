package builtin

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// testStages are enough to call every function in.
var testStages = []struct {
	stage front.Stage
	model grammar.ExecutionModel
	modes [][]ir.Word
}{
	{front.Fragment, grammar.ExecutionModelFragment, [][]ir.Word{
		{ir.Word(grammar.ExecutionModeOriginUpperLeft)}, {ir.Word(grammar.ExecutionModePixelInterlockOrderedEXT)}}},
	{front.Compute, grammar.ExecutionModelGLCompute, [][]ir.Word{{ir.Word(grammar.ExecutionModeLocalSize), 1, 1, 1}}},
	{front.Geometry, grammar.ExecutionModelGeometry, [][]ir.Word{
		{ir.Word(grammar.ExecutionModeInputPoints)}, {ir.Word(grammar.ExecutionModeOutputPoints)}, {ir.Word(grammar.ExecutionModeOutputVertices), 1}}},
	{front.RayGeneration, grammar.ExecutionModelRayGenerationKHR, nil},
	{front.Intersection, grammar.ExecutionModelIntersectionKHR, nil},
	{front.AnyHit, grammar.ExecutionModelAnyHitKHR, nil},
}

// shader is a module whose main function calls built-ins on made-up arguments.
type shader struct {
	ir.Builder
	folder  Folder
	stage   int
	env     target.Env
	main    ir.ID
	globals map[[2]ir.ID]ir.ID
}

func newShader(stage int, env target.Env) *shader {
	s := &shader{stage: stage, env: env, globals: map[[2]ir.ID]ir.ID{}}
	s.folder.module.Reset(env.SPIRV)
	s.Attach(&s.folder.module)
	s.main = s.Reserve()
	s.Begin(s.main, s.Intern(grammar.OpTypeFunction, 0, s.Void()), 0)
	s.Start(s.NewLabel())
	return s
}

func (s *shader) finish() *ir.Module {
	if s.Current() != 0 {
		s.Emit(grammar.OpReturn, 0)
	}
	s.End()
	s.Add(grammar.OpEntryPoint, 0, ir.AppendText([]ir.Word{ir.Word(testStages[s.stage].model), s.main}, "main")...)
	for _, mode := range testStages[s.stage].modes {
		s.Add(grammar.OpExecutionMode, 0, append([]ir.Word{s.main}, mode...)...)
	}
	features.Declare(s.Module)
	return s.Module
}

func (s *shader) typeOf(typ types.Type, format grammar.ImageFormat) ir.ID {
	switch {
	case typ == types.Void:
		return s.Void()
	case typ == types.AtomicCounter:
		return s.Int(32, false)
	case typ.Kind() == types.KindHandle:
		return s.Intern(typ.Opcode(), 0)
	case typ.IsNumeric():
		return s.folder.typeOf(typ.Eval())
	}
	bit := func(holds bool) ir.Word { return map[bool]ir.Word{true: 1}[holds] }
	dim := ir.Word(typ.Dim())
	if typ.Dim() == types.DimTile {
		dim = ir.Word(grammar.DimTileImageDataEXT)
	} else if typ.Dim() == types.DimRect && s.env.API == target.Vulkan {
		dim = ir.Word(grammar.Dim2D)
	}
	image := s.Intern(grammar.OpTypeImage, 0, s.typeOf(types.Scalar(typ.Scalar()), 0), dim, bit(typ.Is(types.Shadow)),
		bit(typ.Is(types.Arrayed)), bit(typ.Is(types.Multisampled)), 1+bit(typ.Kind() == types.KindImage), ir.Word(format))
	if typ.Kind() == types.KindSampledImage && typ.Dim() != types.DimBuffer {
		return s.Intern(grammar.OpTypeSampledImage, 0, image)
	}
	return image
}

func (s *shader) global(class grammar.StorageClass, typ ir.ID) ir.ID {
	key := [2]ir.ID{ir.ID(class), typ}
	if s.globals[key] != 0 {
		return s.globals[key]
	}
	id := s.Add(grammar.OpVariable, s.Pointer(class, typ), ir.Word(class))
	switch class {
	case grammar.StorageClassUniformConstant, grammar.StorageClassStorageBuffer:
		s.Decorate(id, grammar.DecorationDescriptorSet, 0)
		s.Decorate(id, grammar.DecorationBinding, ir.Word(len(s.globals)))
		if s.Op(typ) == grammar.OpTypeImage && grammar.Dim(s.Arg(typ, 1)) == grammar.DimSubpassData {
			s.Decorate(id, grammar.DecorationInputAttachmentIndex, ir.Word(len(s.globals)))
		}
	case grammar.StorageClassInput:
		s.Decorate(id, grammar.DecorationFlat)
		fallthrough
	case grammar.StorageClassTileImageEXT:
		s.Decorate(id, grammar.DecorationLocation, ir.Word(len(s.globals)))
	}
	s.globals[key] = id
	return id
}

func (s *shader) inBuffer(typ ir.ID) ir.ID {
	key := [2]ir.ID{0, typ}
	if s.globals[key] == 0 {
		s.globals[key] = s.Add(grammar.OpTypeStruct, 0, typ)
		s.Decorate(s.globals[key], grammar.DecorationBlock)
		s.DecorateMember(s.globals[key], 0, grammar.DecorationOffset, 0)
	}
	const class = grammar.StorageClassStorageBuffer
	return s.Emit(grammar.OpAccessChain, s.Pointer(class, typ), s.global(class, s.globals[key]), s.ConstInt(0))
}

var payloadClasses = map[types.Storage]grammar.StorageClass{
	types.RayPayload: grammar.StorageClassRayPayloadKHR, types.CallableData: grammar.StorageClassCallableDataKHR,
	types.HitObjectAttribute: grammar.StorageClassHitObjectAttributeEXT, types.HitObjectAttributeNV: grammar.StorageClassHitObjectAttributeNV,
}

func (s *shader) argument(o *Overload, n int) ir.ID {
	p := &o.Params[n]
	if p.Type == types.String {
		return s.String("text")
	}
	typ := s.typeOf(p.Type, formatFor(o, p))
	if p.Length != 0 {
		typ = s.Intern(grammar.OpTypeArray, 0, typ, s.ConstUint(uint32(p.Length)))
	}
	switch {
	case p.Mode == Literal:
		return literalFor(o, n)
	case p.Mode == Payload:
		return s.global(payloadClasses[p.Storage], typ)
	case p.Mode == Atomic || p.Type == types.AtomicCounter:
		return s.inBuffer(typ)
	case p.Mode == Interpolant:
		return s.global(grammar.StorageClassInput, typ)
	case p.Mode == Object && p.Type.IsImage():
		return s.global(grammar.StorageClassUniformConstant, typ)
	case p.Mode != In:
		return s.Local(typ)
	case p.Type.IsImage() && p.Type.Dim() == types.DimTile:
		return s.Load(s.global(grammar.StorageClassTileImageEXT, typ))
	case p.Type.IsOpaque():
		return s.Load(s.global(grammar.StorageClassUniformConstant, typ))
	case p.Length != 0:
		return s.Null(typ)
	case p.Constness != NotConstant || o.form.has(withOffset) && n == o.form.place(withOffset):
		return s.Splat(typ, 1)
	}
	return s.Load(s.Local(typ))
}

func formatFor(o *Overload, p *Param) grammar.ImageFormat {
	for _, f := range atomicFormats {
		if p.Mode == Object && p.Type.IsImage() && f.components == max(o.Result.Rows(), 1) && (f.scalar == p.Type.Scalar() || f.components > 1) {
			return f.format
		}
	}
	return grammar.ImageFormatUnknown
}

// literalFor returns a scope, a storage class or semantics that suit the function.
func literalFor(o *Overload, n int) ir.Word {
	_, isBarrier := o.body.(scoped)
	switch fromEnd := len(o.Params) - n; {
	case o.Params[n].Type == types.Bool:
		return 1
	case isBarrier && fromEnd == 2:
		return ir.Word(bufferMemory)
	case isBarrier && fromEnd == 1:
		return ir.Word(map[bool]grammar.MemorySemantics{true: release, false: acquire}[o.body == scoped(opArrive)])
	case isBarrier || o.Params[n-1].Mode != Literal:
		return ir.Word(grammar.ScopeSubgroup)
	}
	return 0
}

func (s *shader) call(o *Overload) error {
	stage := testStages[s.stage].stage
	call := Invocation{
		Builder: &s.Builder, Dialect: &dialect.Dialect{Rules: dialect.Relaxed, Stage: stage, Version: 460},
		Result: s.typeOf(o.Result, 0), Derivatives: stage == front.Fragment,
	}
	for n := range o.Params {
		call.Args = append(call.Args, s.argument(o, n))
	}
	result, err := o.Emit(&call)
	if err == nil && o.Result != types.Void && s.Type(result) != call.Result {
		return fmt.Errorf("the result has the wrong type")
	}
	if err == nil && o.Terminates != (s.Current() == 0) {
		return fmt.Errorf("the row says that Terminates is %v", o.Terminates)
	}
	return err
}

// settingFor returns the stage and environment to call an overload in. Those that take
// generic types or functions are not called here, but by the shaders in testdata.
func settingFor(o *Overload) (stage int, env target.Env, ok bool) {
	env = vulkan13()
	_, isLacking := o.body.(lacking)
	if isLacking || slices.ContainsFunc(o.Params, func(p Param) bool {
		return p.Type == 0 || p.Type.Kind() > types.KindString || p.Type.IsImage() && p.Type.Is(types.External)
	}) {
		return 0, env, false
	}
	if len(o.Params) > 0 && o.Params[0].Type.IsImage() && o.Params[0].Type.Scalar() == eval.Float16 {
		env = target.Any
	}
	for stage := range testStages {
		if allowsStage(o.Need, testStages[stage].stage) {
			return stage, env, true
		}
	}
	return 0, env, false
}

func allOverloads(yield func(*Overload) bool) {
	for name := range Names() {
		for _, o := range Lookup(name).Overloads() {
			if !yield(o) {
				return
			}
		}
	}
}

func describe(o *Overload) string {
	text := o.Name
	for _, p := range o.Params {
		text += fmt.Sprintf(" %#x", uint32(p.Type))
	}
	return text
}

func TestEveryOverloadEmitsAValidModule(t *testing.T) {
	var validator validate.Validator
	count, failed := 0, ""
	for o := range allOverloads {
		stage, env, ok := settingFor(o)
		if !ok || o.Name == failed {
			continue
		}
		s := newShader(stage, env)
		err := s.call(o)
		if err == nil {
			err = validator.Validate(s.finish(), validate.Options{Env: env})
		}
		if count++; err != nil {
			t.Errorf("%s: %v", describe(o), err)
			failed = o.Name
		}
	}
	if count < 9000 {
		t.Errorf("only %d overloads were called", count)
	}
}

func TestKhronosValidatorAcceptsEveryOverload(t *testing.T) {
	testenv.Peer(t, "spirv-val")
	var shaders []*shader
	for o := range allOverloads {
		stage, env, ok := settingFor(o)
		if !ok || o.Terminates || strings.HasSuffix(o.Name, "QCOM") { // those reserve their textures
			continue
		}
		i := slices.IndexFunc(shaders, func(s *shader) bool { return s.stage == stage && s.env == env && s.Len() < 20000 })
		if i < 0 {
			i, shaders = len(shaders), append(shaders, newShader(stage, env))
		}
		if err := shaders[i].call(o); err != nil {
			t.Fatalf("%s: %v", describe(o), err)
		}
	}
	for _, s := range shaders {
		t.Run(testStages[s.stage].stage.String(), func(t *testing.T) {
			binary, err := s.finish().Encode()
			if err != nil {
				t.Fatal(err)
			}
			testenv.RunPeer(t, binary, "spirv-val", "--target-env", s.env.String(), "-")
		})
	}
}

func TestNoTwoOverloadsOfANameAreAvailableTogetherWithTheSameParameters(t *testing.T) {
	d := dialect.Dialect{Rules: dialect.Relaxed, Stage: front.Fragment, Version: 460, Profile: dialect.Compatibility}
	for e := range dialect.Extensions() {
		d.Enabled.Add(e)
	}
	seen := map[string]bool{}
	for o := range allOverloads {
		if key := describe(o); d.Meets(o.Need) {
			if seen[key] {
				t.Errorf("%s is declared twice", key)
			}
			seen[key] = true
		}
	}
}

func vulkan13() target.Env { return target.Env{API: target.Vulkan, Version: 13, SPIRV: grammar.V1_6} }
