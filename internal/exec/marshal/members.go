package marshal

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/analysis"
)

// Mapper converts values, and remembers how it has matched Go's types to a shader's. The zero
// Mapper is ready for use, by one goroutine at a time.
type Mapper struct {
	members  map[*analysis.Type]*memberIndex
	pairings map[typePair][]pairing
	plans    map[typePair]*plan
}

type typePair struct {
	shader *analysis.Type
	host   reflect.Type
}

func remember[K comparable, V any](cache *map[K]V, key K, value V) V {
	if *cache == nil {
		*cache = map[K]V{}
	}
	(*cache)[key] = value
	return value
}

// memberName returns a member's name, or its number if the module has no names.
func memberName(t *analysis.Type, i int) string { return cmp.Or(t.Members[i].Name, strconv.Itoa(i)) }

func memberNames(t *analysis.Type) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(t.Members) && yield(memberName(t, i)); i++ {
		}
	}
}

// memberIndex finds a struct's members by their exact names, and by their loose ones.
type memberIndex struct{ exact, loose map[string]int }

const ambiguous = -1

// loosen drops case and underscores, in which Go's fields differ from a shader's members.
func loosen(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (m *Mapper) indexOf(t *analysis.Type) *memberIndex {
	if index := m.members[t]; index != nil {
		return index
	}
	index := &memberIndex{make(map[string]int, len(t.Members)), make(map[string]int, len(t.Members))}
	for i, member := range slices.Backward(t.Members) {
		index.exact[memberName(t, i)] = i
		loose := loosen(member.Name)
		if _, taken := index.loose[loose]; taken && member.Name != "" {
			index.loose[loose] = ambiguous
		} else if member.Name != "" {
			index.loose[loose] = i
		}
	}
	return remember(&m.members, t, index)
}

func (m *Mapper) lookUp(t *analysis.Type, name string) (member int, found bool) {
	index := m.indexOf(t)
	if member, found = index.exact[name]; !found {
		member, found = index.loose[loosen(name)]
	}
	return member, found
}

func (m *Mapper) findMember(t *analysis.Type, name string) (int, error) {
	switch member, found := m.lookUp(t, name); {
	case !found:
		return 0, Unknown("member", name, memberNames(t))
	case member == ambiguous:
		return 0, fmt.Errorf("%q could mean several members; spell it as the shader does", name)
	default:
		return member, nil
	}
}

// Unknown returns the error for a name that is not among those known.
func Unknown(what, name string, known iter.Seq[string]) error {
	if closest := diag.Closest(name, known); closest != "" {
		return fmt.Errorf("there is no %s %q; did you mean %s?", what, name, closest)
	}
	const mostListed = 20
	names := slices.Compact(slices.Collect(known))
	if len(names) > mostListed {
		names = append(names[:mostListed], "...")
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no %s %q, nor any other", what, name)
	}
	return fmt.Errorf("there is no %s %q, only %s", what, name, strings.Join(names, ", "))
}
