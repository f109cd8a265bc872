package guard

import "strings"

// numbers finds the values that are mostly digits and start in text[from:to].
func (s *scanner) numbers(from, to int) {
	var left joint // how the numeral at i is joined to the one before
	for i := from; i < to; {
		if r := hangulAt(s.text, i); r != 0 && s.classes[slot(r)]&classDigit == 0 {
			i, left = i+len("가"), 0
			continue
		}
		if s.text[i] <= ' ' {
			i, left = i+1, 0
			continue
		}
		r, next := after(s.text, i)
		if isLatin(r) {
			if end, ok := s.code(i); ok {
				i, left = end, 0
				continue
			}
		}
		if s.mayStartNumber(r, next) {
			if end, right := s.number(i, left); end > i {
				i, left = end, right
				continue
			}
		}
		i, left = next, 0
	}
}

// mayStartNumber spares a closer look at the many words that start with 이 or 사.
func (s *scanner) mayStartNumber(r rune, next int) bool {
	if !isHangul(r) {
		return isDigit(r) || misreadDigit(r) != 0
	}
	return s.classes[slot(hangulAt(s.text, next))]&classBreaks == 0
}

// A reading is one way to take a numeral.
type reading struct {
	numeral
	kind     cue
	strength int // the fit, and more for a label that agrees
	sure     bool
}

// number reads the digits from start. They may be several values in a row, so
// each place at which the first could end is tried. It returns where to go on,
// and the joint that leads there.
func (s *scanner) number(start int, left joint) (resume int, right joint) {
	n := numeral{start: start, end: start}
	if !n.readGroup(s.text, start) {
		return start, 0
	}
	c := contest{left: left}
	for {
		j, next := jointAt(s.text, n.end)
		if j == hyphen && isDigit(charAt(s.text, next)) {
			n.joints |= j
			n.readGroup(s.text, next)
			continue
		}
		longer := n
		if j == 0 || !longer.readGroup(s.text, next) {
			j, next = 0, n.end
		}
		if j != hyphen {
			if n.around = left | j; j == space && n.longest > 2 && longer.length-n.length <= 2 {
				n.around = left // a card's expiry is not a fifth group
			}
			if n.length >= fewestDigits && s.consider(&n, &c) {
				resume, right = next, 0
			} else if resume == 0 {
				resume, right = next, j
				if n.length-n.misread >= 9 {
					c.best.end = n.end
				}
			}
			// No value starts within a row of single digits.
			if j == 0 || longer.length > mostDigits || j == left && longer.longest == 1 {
				break
			}
		}
		n = longer
		n.joints |= j
	}
	if c.best.kind != noCue {
		s.reportNumber(&c.best)
	}
	if c.best.end > 0 {
		s.lastEnd, s.lastLabel = c.best.end, c.label
	}
	return resume, right
}

// A contest is between the readings that share a start.
type contest struct {
	left    joint
	label   label
	labeled bool    // the label has been looked for
	best    reading // only an end, for a long number that is nothing
}

// consider reports whether n is the best reading so far, and if so keeps it.
func (s *scanner) consider(n *numeral, c *contest) bool {
	trimmed := false
	if n.endsInCopula(s.text) {
		short := n.withoutLast()
		trimmed = s.consider(&short, c)
	}
	f := n.fits(s.text)
	region := s.regionBefore(n)
	if region < n.start {
		f = fits{cueLicense: evident}
	}
	_, best := f.best()
	if best == unfit || best != evident && c.left&n.joints != 0 || !s.standsAlone(n, &f, best) {
		return trimmed
	}
	if !c.labeled {
		reach := reachBefore
		if best == evident && n.around == 0 {
			reach = reachNamed // no label from further away could change it
		}
		c.label, c.labeled = s.labelBefore(n.start, reach), true
	}
	kind, agreed := s.decide(n, &f, c.label)
	if kind == noCue {
		return trimmed
	}
	strength := int(f[kind])
	if agreed && !n.crowded() {
		strength += 2
	}
	if strength < c.best.strength || strength == c.best.strength && (trimmed || f[kind] == evident && c.best.kind != kind) {
		return trimmed
	}
	c.best = reading{numeral: *n, kind: kind, strength: strength, sure: agreed || f[kind] == evident}
	c.best.start = region
	return true
}

// regionBefore returns where the name starts that old driving licences have in
// place of their first two digits, or else where the numeral does.
func (s *scanner) regionBefore(n *numeral) int {
	if n.layout != 0x262 {
		return n.start
	}
	end := skipBack(s.text, n.start, 2, func(r rune) bool { return r == ' ' || r == '-' })
	end = len(strings.TrimSuffix(strings.TrimSuffix(s.text[:end], "북부"), "남부"))
	if start := skipBack(s.text, end, 2, isHangul); s.places[s.text[start:end]] {
		return start
	}
	return n.start
}

// standsAlone reports whether the numeral is a value of its own, rather than an
// amount, a part of a longer code, or what a mask has left.
func (s *scanner) standsAlone(n *numeral, f *fits, best fit) bool {
	if best == evident && n.joints&anyDash != 0 {
		return f[cueAccount] != evident || !s.inCode(n)
	}
	if counted(s.text, n.end) || oneOf(charBefore(s.text, n.start), "₩$￦\\") {
		return false
	}
	left, i := before(s.text, n.start)
	right, j := after(s.text, n.end)
	bold := left == '*' && right == '*'
	if left == '-' {
		left = charBefore(s.text, i)
	}
	if right == '-' || right == ' ' && n.joints == space {
		right, j = after(s.text, j)
	}
	if !bold && (isMask(right) && isMask(charAt(s.text, j)) || isMask(left) && isMask(charBefore(s.text, skipBack(s.text, i, 1, isMask))) && best != evident) {
		return false
	}
	if best != evident && (left == '/' || left == '=') && s.inLink(n.start) {
		return false
	}
	return !s.inCode(n)
}

// inCode reports whether Latin letters that are no label touch the numeral.
func (s *scanner) inCode(n *numeral) bool {
	right, j := after(s.text, n.end)
	if isLatin(right) || right == '-' && isLatin(charAt(s.text, j)) {
		if c, _ := s.forward.match(s.text, skip(s.text, n.end, 1, func(r rune) bool { return r == '-' }), after); c == noCue {
			return true
		}
	}
	i := skipBack(s.text, n.start, 1, func(r rune) bool { return r == '-' })
	if !isLatin(charBefore(s.text, i)) {
		return false
	}
	c, _ := s.backward.match(s.text, i, before)
	return c == noCue || i < n.start && n.hasYear()
}

func (s *scanner) inLink(i int) bool {
	word := s.text[skipBack(s.text, i, 200, func(r rune) bool { return r > ' ' && r < 0x7F }):i]
	return strings.Contains(word, "://") || strings.Contains(word, "www.") || strings.Contains(word, ".com/")
}

// decide weighs a numeral's shape against the words on either side. It returns
// the type's cue, and whether a label names that very type.
func (s *scanner) decide(n *numeral, f *fits, lead label) (kind cue, agreed bool) {
	shape, strength := f.best()
	if f[cuePhone] == evident {
		return s.decidePhone(n, f, lead)
	}
	// speaksFor reports whether a label outweighs what the shape suggests.
	speaksFor := func(l label) bool {
		k := l.kind()
		switch {
		case f[k] == unfit:
			return false
		case f[k] == strength && strength > possible:
			return true
		case l.direct() && l.cue != cuePayment:
			return strength < evident || l.named || l.gap <= 1
		case k == cueAccount:
			// A business number often stands near words of payment.
			return strength < plausible && n.layout != 0x325 && n.length <= 14 && (l.direct() || !n.hasYear())
		}
		return strength < plausible && n.length >= 12 && l.gap <= reachAfter
	}
	if lead.direct() && speaksFor(lead) {
		return lead.kind(), true
	}
	if lead.denies() && lead.direct() && (lead.named || lead.gap <= 1 && (strength < evident || shape == cueLicense && lead.cue == cueNumber)) {
		if lead.cue != cueCompany && shape == cueRRN && n.layout == 0x67 && strength == evident && residentCheck(n.digits()) {
			return cueRRN, false
		}
		if trail := s.labelAfter(n.end); !lead.named && lead.cue == cueUnrelated && trail.direct() && trail.kind() == cueAccount && speaksFor(trail) {
			return cueAccount, false
		}
		return noCue, false
	}
	if lead.cue == cueCompany && n.length == 13 && lead.gap <= reachAfter {
		return noCue, false
	}
	if strength == evident {
		return shape, lead.kind() == shape
	}

	trail := s.labelAfter(n.end)
	switch {
	case trail.direct() && speaksFor(trail):
		return trail.kind(), trail.cue != cuePayment
	case lead.denies() && lead.gap <= listGap && shape != cuePhone, trail.denies() && trail.gap <= 2 && lead.kind() != shape && shape != cuePhone:
		return noCue, false
	case speaksFor(lead):
		return lead.kind(), false
	case !lead.denies() && speaksFor(trail):
		return trail.kind(), false
	case strength == plausible:
		return shape, false
	}
	return noCue, false
}

// decidePhone handles a numeral that is plainly a telephone number, which only a
// label right beside it can make something else. Banks let a mobile number
// stand for an account.
func (s *scanner) decidePhone(n *numeral, f *fits, lead label) (kind cue, agreed bool) {
	switch {
	case lead.gap > 1:
	case lead.cue == cueAccount && f[cueAccount] != unfit && !strings.Contains(s.text[max(n.start-16, 0):n.start], "예금주"),
		(lead.cue == cueBank || lead.cue == cueBankWord) && n.hasPrefix("010") && s.labelAfter(n.end).cue == cuePayment:
		return cueAccount, true
	case lead.cue == cueHealth && lead.named && n.groups == 1:
		return cueHealth, true
	case lead.cue == cueUnrelated && lead.named && (n.groups == 1 || !n.hasPrefix("010")):
		return noCue, false
	}
	return cuePhone, lead.cue == cuePhone
}

func (s *scanner) reportNumber(r *reading) {
	t := [...]Type{
		cueRRN: RRN, cueBackHalf: RRN, cuePassport: Passport, cueCard: Card, cueLicense: DriverLicense,
		cueAccount: Account, cuePhone: Phone, cueHealth: HealthInsurance,
	}[r.kind]
	switch {
	case r.kind == cueBackHalf && isForeign(r.buffer[0]),
		r.kind == cueRRN && r.layout == 0x87 && isForeign(r.buffer[8]),
		r.kind == cueRRN && r.layout != 0x87 && isForeign(r.buffer[6]):
		t = ForeignerID
	case r.kind == cuePhone:
		left, i := before(s.text, r.start)
		if left == '+' || left == '(' && strings.ContainsAny(s.text[r.start:r.end], ")）") {
			r.start = i
		}
	}
	s.report(t, r.start, r.end, r.sure)
}
