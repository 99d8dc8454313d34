package syntax

func (s *scanner) skipDigits(i int, hex bool) int {
	for isDigit(s.at(i)) || hex && isHexDigit(s.at(i)) {
		i++
	}
	return i
}

func (s *scanner) number(start int) int {
	hex := s.at(start) == '0' && s.at(start+1)|0x20 == 'x' &&
		(isHexDigit(s.at(start+2)) || s.at(start+2) == '.' && isHexDigit(s.at(start+3)))
	kind, digits, marker := tInt, start, byte('e')
	if hex {
		digits, marker = start+2, 'p'
	}
	end := s.skipDigits(digits, hex)
	leadingZero := !hex && s.at(start) == '0' && end > start+1
	if s.at(end) == '.' {
		kind, end, leadingZero = tFloat, s.skipDigits(end+1, hex), false
	}
	exponent := end + 1
	if s.at(exponent) == '+' || s.at(exponent) == '-' {
		exponent++
	}
	hasExponent := s.at(end)|0x20 == marker && isDigit(s.at(exponent))
	if hasExponent {
		kind, end, leadingZero = tFloat, s.skipDigits(exponent, false), false
	}
	switch suffix := s.at(end); {
	case (suffix == 'f' || suffix == 'h') && (!hex || hasExponent):
		kind, end = tFloat, end+1
	case (suffix == 'i' || suffix == 'u') && kind == tInt:
		end++
	}
	rest := end
	for isLetter(s.at(end)) || isDigit(s.at(end)) {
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
