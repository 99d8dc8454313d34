package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// canonicalizeIDs numbers each result by a hash of what it is. The same types, constants and
// stretches of code then have the same bytes in different modules, which an archive stores once.
func canonicalizeIDs(m *ir.Module) {
	const least, most = 1 << 14, 1<<22 - 1 // the second is SPIR-V's limit on the bound
	hashes, results := make([]uint64, m.Len()), 0
	for _, id := range m.Sections[ir.Annotations] {
		hashes[m.Target(id)] += contentHash(m, id, hashes, 1)
	}
	var before uint64 // the opcodes of the last four instructions
	for id := range m.All() {
		if before = before<<16 | uint64(m.Op(id)); m.Op(id).Info().HasResult {
			results++
		}
		if hashes[id] += contentHash(m, id, hashes, 0); m.Op(id) == grammar.OpLabel {
			hashes[id] = mix(hashes[id], before) // a label has no content
		}
	}
	size := least
	for size < 2*results {
		size *= 2
	}
	if size > most {
		m.Renumber()
		return
	}
	numbers, taken := make([]uint32, m.Len()), make([]bool, size)
	seen := map[uint64]uint64{} // how many instructions have had each hash
	taken[0] = true
	for id := range m.All() {
		if !m.Op(id).Info().HasResult {
			continue
		}
		number := int(mix(hashes[id], seen[hashes[id]]) >> 33 % uint64(size))
		seen[hashes[id]]++
		for taken[number] {
			number = (number + 1) % size
		}
		taken[number], numbers[id] = true, uint32(number)
	}
	m.SetNumbers(numbers)
}

// contentHash hashes an instruction from its operand at first on. Of an operand that is computed
// it takes only the opcode, so that a change in one place does not renumber all that follows.
func contentHash(m *ir.Module, id ir.ID, hashes []uint64, first int) uint64 {
	hash := mix(uint64(m.Op(id)), hashes[m.Type(id)])
	args, kinds := m.Operands(id)
	for i := first; i < len(args); i++ {
		word := uint64(args[i])
		if kinds[i].IsID() {
			op := m.Op(args[i])
			if word = uint64(op); ir.IsType(op) || ir.IsConstant(op) || op == grammar.OpVariable || op == grammar.OpString {
				word = hashes[args[i]]
			}
		}
		hash = mix(hash, word)
	}
	return hash
}

// mix adds a word to a hash, whose high bits are the better ones.
func mix(hash, word uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return (hash ^ hash>>29 ^ word) * golden
}
