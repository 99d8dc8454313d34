package design

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

// record has a line for each promise. Parameters have no names in it, as those may change.
const record = "testdata/api.txt"

func TestTheAPIIsAsRecorded(t *testing.T) {
	text, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(recorded)
	var exported []string
	for _, pkg := range loadPublic(t) {
		exported = append(exported, describe(pkg)...)
	}
	slices.Sort(exported)

	for _, line := range exported {
		if strings.Contains(line, "internal/") {
			t.Errorf("this exposes an internal type:\n%s", line)
		}
	}
	if lost := without(recorded, exported); lost != "" {
		t.Errorf("these were removed or changed, which breaks programs that use them:\n%s", lost)
	}
	switch added := without(exported, recorded); {
	case added == "":
	case !*testenv.Update || t.Failed():
		t.Errorf("these are new; to promise them for good, run \"go test ./test/design -update\":\n%s", added)
	default:
		if err := os.WriteFile(record, []byte(strings.Join(exported, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// without joins the lines that are not among the others, which are sorted.
func without(lines, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	}), "\n")
}

func isPublic(folder string) bool {
	top, _, _ := strings.Cut(folder, "/")
	return !slices.Contains([]string{"bench", "cmd", "examples", "test"}, top) && !slices.Contains(strings.Split(folder, "/"), "internal")
}

// loadPublic reads the public packages from the go command's build cache.
func loadPublic(t *testing.T) (packages []*types.Package) {
	list := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	list.Dir, list.Stderr = testenv.Root(t), t.Output()
	for folder := range readImports(t) { // which also tells the test cache about the sources
		if isPublic(folder) {
			list.Args = append(list.Args, "./"+folder)
		}
	}
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(output)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range slices.Sorted(maps.Keys(compiled)) {
		pkg, err := reader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

// describer lists what a package exports.
type describer struct {
	pkg   *types.Package
	lines []string
}

func describe(pkg *types.Package) []string {
	d := describer{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			d.add("%s const %s = %s", name, d.spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			d.add("%s var %s", name, d.spell(object.Type()))
		case *types.Func:
			d.add("%s %s", name, d.signature(object.Signature()))
		case *types.TypeName:
			d.namedType(object)
		}
	}
	return d.lines
}

func (d *describer) add(format string, args ...any) {
	d.lines = append(d.lines, d.pkg.Name()+"."+strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func (d *describer) namedType(object *types.TypeName) {
	name := object.Name()
	named, defined := object.Type().(*types.Named)
	if !defined {
		d.add("%s type = %s", name, d.spell(types.Unalias(object.Type())))
		return
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		d.add("%s type%s struct", name, d.typeParameters(named.TypeParams()))
		if types.Comparable(named) {
			d.add("%s is comparable", name)
		}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				d.add("%s.%s field %s %s", name, field.Name(), d.spell(field.Type()), fields.Tag(i))
			}
		}
	} else {
		d.add("%s type%s %s", name, d.typeParameters(named.TypeParams()), d.spell(named.Underlying()))
	}
	onValue := types.NewMethodSet(named)
	for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if method := selection.Obj().(*types.Func); method.Exported() {
			receiver := "(pointer) "
			if onValue.Lookup(d.pkg, method.Name()) != nil {
				receiver = ""
			}
			d.add("%s.%s %s%s", name, method.Name(), receiver, d.signature(method.Signature()))
		}
	}
}

func (d *describer) spell(t types.Type) string {
	if function, ok := t.(*types.Signature); ok {
		return d.signature(function)
	}
	return types.TypeString(t, func(other *types.Package) string {
		switch other.Path() {
		case d.pkg.Path():
			return ""
		case module:
			return other.Name()
		}
		return folderOf(other.Path())
	})
}

func (d *describer) signature(s *types.Signature) string {
	parameters, results := d.tuple(s.Params()), strings.Join(d.tuple(s.Results()), ", ")
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	if last := len(parameters) - 1; s.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	return strings.TrimSpace(fmt.Sprintf("func%s(%s) %s", d.typeParameters(s.TypeParams()), strings.Join(parameters, ", "), results))
}

func (d *describer) tuple(tuple *types.Tuple) (list []string) {
	for v := range tuple.Variables() {
		list = append(list, d.spell(v.Type()))
	}
	return list
}

func (d *describer) typeParameters(parameters *types.TypeParamList) string {
	var list []string
	for p := range parameters.TypeParams() {
		list = append(list, p.Obj().Name()+" "+d.spell(p.Constraint()))
	}
	if list == nil {
		return ""
	}
	return "[" + strings.Join(list, ", ") + "]"
}
