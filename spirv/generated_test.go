package spirv

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// trial calls generated methods with made-up arguments. It keeps the words that each call
// made, with IDs as ids, and the text that its arguments stand for.
type trial struct {
	*testing.T
	b     *Builder
	typ   Value // an integer type
	words [][]uint32
	lines []string
	count uint32
}

// sample is an argument and its text.
type sample struct {
	value any
	text  string
}

func ref(v Value) string { return fmt.Sprintf("%%%d", v.id) }

// record notes the builder's latest instruction.
func (t *trial) record(op grammar.Op, operands string) {
	m, id := t.b.m, t.b.last
	words, line := []uint32{0}, op.String()+" "+operands
	if m.Type(id) != 0 {
		words = append(words, uint32(m.Type(id)))
	}
	if op.Info().HasResult {
		words, line = append(words, uint32(id)), ref(t.b.value(id))+" = "+line
	}
	words = append(words, literals(m.Args(id))...)
	words[0] = uint32(len(words))<<16 | uint32(m.Op(id))
	t.words, t.lines = append(t.words, words), append(t.lines, line)
	t.b.err = nil // the instruction may be out of place, but its words are all that counts here
}

func (t *trial) id() sample {
	v := t.b.Forward()
	return sample{v, ref(v)}
}

func (t *trial) number() sample {
	t.count++
	return sample{t.count, fmt.Sprint(t.count)}
}

// sample makes an argument for a parameter of the Go type.
func (t *trial) sample(typ reflect.Type) sample {
	a, b, n := t.id(), t.id(), t.number()
	switch reflect.Zero(typ).Interface().(type) {
	case Value, nil:
		return a
	case uint32:
		return n
	case uint64:
		return sample{uint64(t.count), n.text}
	case string:
		return sample{"text" + n.text, `"text` + n.text + `"`}
	case Incoming:
		return sample{Incoming{a.value.(Value), b.value.(Value)}, a.text + " " + b.text}
	case SwitchTarget:
		return sample{SwitchTarget{int64(t.count), a.value.(Value)}, n.text + " " + a.text}
	case MemberTarget:
		return sample{MemberTarget{a.value.(Value), t.count}, a.text + " " + n.text}
	case Decoration:
		return sample{DecorationLocation(t.count), "Location " + n.text}
	case ExecutionMode:
		return sample{ExecutionModeLocalSize(t.count, 2, 3), "LocalSize " + n.text + " 2 3"}
	case ImageOperands:
		return sample{ImageOperandsMinLod(a.value.(Value)).Or(ImageOperandsLod(b.value.(Value))), "Lod|MinLod " + b.text + " " + a.text}
	case LoopControl:
		return sample{LoopControlDependencyLength(t.count).Or(LoopControlUnroll()), "Unroll|DependencyLength " + n.text}
	case MemoryAccess:
		return sample{MemoryAccessAligned(t.count), "Aligned " + n.text}
	case TensorOperands:
		return sample{TensorOperandsOutOfBoundsValueARM(a.value.(Value)), "OutOfBoundsValueARM " + a.text}
	case TensorAddressingOperands:
		return sample{TensorAddressingOperandsTensorView(a.value.(Value)), "TensorView " + a.text}
	}
	kind := grammar.Kinds()[slices.IndexFunc(grammar.Kinds(), func(k grammar.KindInfo) bool { return k.Name == typ.Name() })]
	e := kind.Enumerants[min(1, len(kind.Enumerants)-1)]
	return sample{reflect.ValueOf(e.Value).Convert(typ).Interface(), e.Name}
}

// call passes the fixed arguments and samples for the other parameters, and returns their text.
func (t *trial) call(receiver any, name string, fixed ...sample) (texts []string) {
	method := reflect.ValueOf(receiver).MethodByName(name)
	if !method.IsValid() {
		t.Fatalf("%T has no method %s", receiver, name)
	}
	var arguments []reflect.Value
	for i := range method.Type().NumIn() {
		typ := method.Type().In(i)
		if typ.Kind() == reflect.Slice {
			typ = typ.Elem()
		}
		if i == len(fixed) {
			if typ == reflect.TypeFor[Decoration]() && strings.HasPrefix(name, "Type") {
				break
			}
			fixed = append(fixed, t.sample(typ))
		}
		arguments, texts = append(arguments, reflect.ValueOf(fixed[i].value)), append(texts, fixed[i].text)
	}
	method.Call(arguments)
	return texts
}

func (t *trial) core(op grammar.Op, fixed ...sample) Value {
	if op.Info().HasType {
		fixed = slices.Insert(fixed, 0, sample{t.typ, ref(t.typ)})
	}
	t.record(op, strings.Join(t.call(t.b, op.String()[2:], fixed...), " "))
	return t.b.value(t.b.last)
}

func (t *trial) extendedSet(receiver any, name string) {
	imported := t.core(grammar.OpExtInstImport, sample{name, `"` + name + `"`})
	for _, in := range grammar.FindExtSet(name).Instructions {
		var method string
		for word := range strings.SplitSeq(in.Name, "_") {
			method += strings.ToUpper(word[:1]) + word[1:]
		}
		texts := t.call(receiver, method, sample{t.typ, ref(t.typ)})
		t.record(grammar.OpExtInst, strings.Join(slices.Insert(texts, 1, ref(imported), in.Name), " "))
	}
}

func TestEveryGeneratedMethodGivesTheWordsOfSpirvAs(t *testing.T) {
	testenv.Peer(t, "spirv-as")
	tr := &trial{T: t, b: NewBuilder(Version1_6)}
	tr.typ = tr.core(grammar.OpTypeInt, sample{uint32(32), "32"}, sample{uint32(0), "0"})
	selector := tr.core(grammar.OpUndef)
	notes := tr.core(grammar.OpExtInstImport, sample{"NonSemantic.Notes", `"NonSemantic.Notes"`})
	for _, in := range grammar.Instructions() {
		switch in.Op {
		case grammar.OpTypeInt, grammar.OpUndef, grammar.OpExtInstImport:
		case grammar.OpTypeFloat:
			tr.core(in.Op, sample{uint32(8), "8"})
		case grammar.OpSwitch:
			tr.core(in.Op, sample{selector, ref(selector)})
		case grammar.OpExtInst, grammar.OpExtInstWithForwardRefsKHR:
			tr.core(in.Op, sample{notes, ref(notes)})
		case grammar.OpSpecConstantOp:
			tr.core(in.Op, sample{OpCompositeExtract, "CompositeExtract"}, sample{[]Value{selector}, ref(selector)})
		default:
			tr.core(in.Op)
		}
	}
	tr.extendedSet(tr.b.GLSL(), grammar.SetGLSL)
	tr.extendedSet(tr.b.OpenCL(), grammar.SetOpenCL)

	theirs := testenv.RunPeer(t, []byte(strings.Join(tr.lines, "\n")), "spirv-as", "--preserve-numeric-ids", "-", "-o", "-")[4*ir.HeaderWords:]
	for i, ours := range tr.words {
		want := make([]uint32, binary.LittleEndian.Uint32(theirs)>>16)
		size, err := binary.Decode(theirs, binary.LittleEndian, want)
		if theirs = theirs[size:]; err != nil || !slices.Equal(ours, want) {
			t.Errorf("%s\n got %x\nwant %x", tr.lines[i], ours, want)
		}
	}
	t.Logf("compared %d instructions", len(tr.words))
}
