package marshal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/analysis"
)

// Parse reads one JSON value without rounding its numbers.
func Parse(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\uFEFF"))))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("bad JSON in line %d: %w", 1+bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n")), err)
	} else if errors.Is(err, io.EOF) {
		return errors.New("bad JSON: it is empty")
	} else if err != nil {
		return fmt.Errorf("bad JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("bad JSON: more follows the value")
	}
	return checkKeys(text)
}

// checkKeys refuses an object that has a key twice, of which a decoder would drop one. The text is valid JSON.
func checkKeys(text []byte) error {
	var objects []map[string]bool
	var last []byte // string
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{':
			objects = append(objects, map[string]bool{})
		case '}':
			objects = objects[:len(objects)-1]
		case '"':
			start := i
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			last = text[start : i+1]
		case ':':
			keys := objects[len(objects)-1]
			if keys[string(last)] {
				return fmt.Errorf("bad JSON: an object has %s twice", last)
			}
			keys[string(last)] = true
		}
	}
	return nil
}

// AppendJSON appends the value as JSON. A reference is what it points to the first time
// that is met, and otherwise an address or null.
func (v Value) AppendJSON(text []byte) []byte { return v.appendJSON(text, map[uint64]bool{}) }

func (v Value) appendJSON(text []byte, met map[uint64]bool) []byte {
	switch t := v.Type; {
	case t.Kind == analysis.Number:
		return t.Scalar.AppendJSON(text, v.bits())
	case t.Kind == analysis.Pointer && v.bits() != 0:
		if pointee, found := v.follow(met); found {
			return pointee.appendJSON(text, met)
		}
		return strconv.AppendUint(text, v.bits(), 10)
	case t.Kind != analysis.Struct && !t.IsList():
		return append(text, "null"...)
	}
	brackets := "[]"
	if v.Type.Kind == analysis.Struct {
		brackets = "{}"
	}
	text = append(text, brackets[0])
	for i := range v.parts() {
		if i > 0 {
			text = append(text, ", "...)
		}
		if v.Type.Kind == analysis.Struct {
			text = AppendKey(text, memberName(v.Type, i))
		}
		text = v.Part(i).appendJSON(text, met)
	}
	return append(text, brackets[1])
}

// AppendKey appends the name of a JSON object's member, and its colon.
func AppendKey(text []byte, name string) []byte {
	quoted, _ := json.Marshal(name) // a string always can be
	return append(append(text, quoted...), ": "...)
}
