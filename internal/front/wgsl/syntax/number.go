package syntax

func (s *scanner) skipDigits(i int, hex bool) int {
	for isDigit(s.text[i]) || hex && isHexDigit(s.text[i]) {
		i++
	}
	return i
}

func (s *scanner) number(start int) int {
	if next := s.text[start+1]; !isLetter(next) && !isDigit(next) && next != '.' { // one digit, as half of all numbers are
		s.add(tInt, start, start+1)
		return start + 1
	}
	hex := s.text[start] == '0' && s.text[start+1]|0x20 == 'x' &&
		(isHexDigit(s.text[start+2]) || s.text[start+2] == '.' && isHexDigit(s.text[start+3]))
	kind, digits, marker := tInt, start, byte('e')
	if hex {
		digits, marker = start+2, 'p'
	}
	end := s.skipDigits(digits, hex)
	leadingZero := !hex && s.text[start] == '0' && end > start+1
	if s.text[end] == '.' {
		kind, end, leadingZero = tFloat, s.skipDigits(end+1, hex), false
	}
	exponent := end + 1
	if s.text[exponent] == '+' || s.text[exponent] == '-' {
		exponent++
	}
	hasExponent := s.text[end]|0x20 == marker && isDigit(s.text[exponent])
	if hasExponent {
		kind, end, leadingZero = tFloat, s.skipDigits(exponent, false), false
	}
	switch suffix := s.text[end]; {
	case (suffix == 'f' || suffix == 'h') && (!hex || hasExponent):
		kind, end = tFloat, end+1
	case (suffix == 'i' || suffix == 'u') && kind == tInt:
		end++
	}
	rest := end
	for isLetter(s.text[end]) || isDigit(s.text[end]) {
		end++
	}
	if end > rest {
		s.errorAt(start, end, "'%s' is not a number: the suffixes are i, u, f and h", s.tree.text[start:end])
		kind = tInvalid
	} else if leadingZero {
		s.errorAt(start, end, "a whole number cannot start with 0; WGSL has no octal numbers")
	}
	s.add(kind, start, end)
	return end
}
