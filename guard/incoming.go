package guard

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// Incoming judges a received message: whether it fishes for personal data, codes
// or money, poses as family or an agency, or has a suspect link. The findings
// are the values that the message holds, which add no risk by themselves.
// Links are judged by their spelling, and never opened.
func Incoming(text string) Verdict {
	v := Outgoing(text)
	v.incoming, v.Risk, v.Reasons = true, Low, []string{}

	score, reasons := 0, []string{}
	for _, e := range newMessage(text, v.Findings).evidence() {
		if e.seen {
			score += e.weight
			reasons = append(reasons, e.reason)
		}
	}
	// Friends ask for money and parcels have links: one weak sign is no reason.
	switch {
	case score >= 8:
		v.Risk, v.Reasons = Critical, reasons
	case score >= 5:
		v.Risk, v.Reasons = High, reasons
	case score >= 3:
		v.Risk, v.Reasons = Medium, reasons
	}
	v.recommend()
	return v
}

// A message is a received text, made ready for matching phrases.
type message struct {
	letters  string // its letters and digits, in lower case
	link     trust
	callback bool // it gives a personal telephone number to ring
}

func newMessage(text string, findings []Finding) message {
	folded := strings.Map(func(r rune) rune {
		if r = lower(fold(r)); r == invisible {
			return -1
		}
		return r
	}, text)
	return message{
		letters: strings.Map(func(r rune) rune {
			if isLetter(r) || isDigit(r) {
				return r
			}
			return -1
		}, folded),
		link:     leastTrust(folded),
		callback: slices.ContainsFunc(findings, func(f Finding) bool { return f.Type == Phone }),
	}
}

type evidence struct {
	seen   bool
	weight int
	reason string
}

func (m message) evidence() []evidence {
	strange := m.link >= unknown
	// A warning about scams quotes their words, but gives nowhere to go.
	if m.has(warnings) && m.has(advice) && !strange && !m.callback && !m.asks(secretNouns, tellVerbs) && !m.has(payPhrases) {
		return nil
	}
	wants := func(nouns string) bool { return m.asks(nouns, tellVerbs) || strange && m.asks(nouns, enterVerbs) }
	var (
		secret   = wants(secretNouns) || wants(cardNouns)
		identity = wants(identityNouns)
		money    = m.asks(moneyNouns, moneyVerbs) || m.asks(payPhrases, "")
		voucher  = m.asks(voucherNouns, voucherVerbs)
		install  = m.asks(remoteApps, appVerbs) || m.asks(appNouns, appVerbs) && (strange || m.has(remoteApps))
		demand   = secret || identity || money || voucher || install || strange

		broken, otherLine = m.near(phoneNouns, phoneFaults), m.has(strangeLine)
		family            = m.has(familyWords) && (broken && (otherLine || m.has(favours)) || (broken || otherLine) && demand) ||
			broken && otherLine && demand
		agency = m.has(agencies) && (m.has(threats) && (demand || m.callback || m.has("귀하 본인 고객님 선생님 당신 명의 협조 연락바 연락주 출석하")) || secret || identity || install ||
			money && m.has("현금 인출 보관 직원"))
		bait = (m.count(loanBait)+m.count(gainBait) >= 2 || m.has("원금보장 수익보장 리딩방")) && (demand || m.callback || m.has(baitHooks))
	)
	return []evidence{
		{secret, 5, "비밀번호, 인증번호 또는 카드 정보를 요구합니다."},
		{m.has(safeKeeping), 6, "돈을 안전한 곳으로 옮기라고 합니다. 어떤 기관도 이런 요구를 하지 않습니다."},
		{agency, 5, "수사기관이나 공공기관을 사칭하는 것으로 의심됩니다."},
		{m.has(extortion) && money && m.has("영상 사진 지인 연락처 녹음 아들 아드님 따님 딸을"), 6, "협박하며 돈을 요구합니다."},
		{m.near(lendNouns, lendVerbs) && m.has("만원 지급 드립니다 수수료") && !m.has("임대료 임대차 대여료입금"), 5, "통장이나 명의를 빌려 달라고 합니다."},
		{family, 4, "가족이나 지인을 사칭하는 것으로 의심됩니다."},
		{m.has(bosses) && (voucher || money && (m.has(noCalls) || m.has(otherPayee) || m.has(secrecy))), 4, "상사나 기관의 담당자를 사칭하는 것으로 의심됩니다."},
		{m.count(strangers) >= 2 && money, 4, "해외의 선물이나 유산을 내세워 돈을 요구합니다."},
		{identity, 3, "신분증이나 개인정보를 요구합니다."},
		{voucher, 3, "상품권을 대신 사거나 그 번호를 보내 달라고 합니다."},
		{install, 3, "앱 설치나 원격 제어를 유도합니다."},
		{m.has(charges) && (m.has(notYou) || m.has(fromAbroad)) && (m.callback || strange), 5, "결제나 발급 알림을 가장해 연락을 유도합니다."},
		{m.has(fromAbroad) && m.callback, 3, "국외에서 보낸 문자가 국내 번호로 전화를 유도합니다."},
		{bait, 3, "대출, 투자 또는 부업을 미끼로 접근합니다."},
		{m.has(upFront) && money && m.has("대출 당첨 통관 출금 수익 환불 안전결제 소포"), 3, "돈을 받으려면 먼저 돈을 내라고 합니다."},
		{money && m.has(hardships), 2, "사고나 오류를 내세워 돈을 요구합니다."},
		{money && (m.has(newPayee) || m.near("계좌", "변경 바뀌")), 2, "입금 계좌가 바뀌었다고 합니다."},
		{money && (m.has("대신 먼저") && m.has(unable) || m.has(otherPayee) || m.has(noCalls) && m.has(haste)), 2, "사정이 있다며 대신 송금해 달라고 합니다."},
		{money, 1, "송금이나 결제를 요구합니다."},
		{m.link == deceptive, 5, "공식 주소를 흉내 내거나 앱을 내려받게 하는 링크가 있습니다."},
		{m.link == obscured, 3, "목적지를 알 수 없는 의심스러운 링크가 있습니다."},
		{m.link == unknown, 1, "확인되지 않은 링크가 있습니다."},
		{strange && (m.has(pretexts) || m.has(agencies)), 2, "택배, 과태료, 경조사, 계정 문제 등을 내세워 링크를 누르게 합니다."},
		{demand && m.has(fromAbroad), 2, "국외에서 발신된 메시지입니다."},
		{(demand || agency) && m.has(secrecy), 2, "주변에 알리지 말라고 합니다."},
		{(demand || agency) && m.has(haste), 1, "서두르도록 재촉합니다."},
	}
}

// ends yields the end of each occurrence of each phrase in s.
func ends(s, phrases string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for phrase := range strings.FieldsSeq(phrases) {
			for at := 0; ; {
				i := strings.Index(s[at:], phrase)
				if i < 0 {
					break
				}
				if at += i + len(phrase); !yield(at) {
					return
				}
			}
		}
	}
}

func (m message) has(phrases string) bool {
	return listed(phrases, func(p string) bool { return strings.Contains(m.letters, p) })
}

func (m message) opensWith(phrases string) bool {
	return listed(phrases, func(p string) bool { return strings.HasPrefix(m.letters, p) })
}

func (m message) count(phrases string) int {
	n := 0
	for phrase := range strings.FieldsSeq(phrases) {
		if strings.Contains(m.letters, phrase) {
			n++
		}
	}
	return n
}

// following returns the message's next n characters from i.
func (m message) following(i, n int) message {
	end := i
	for ; n > 0 && end < len(m.letters); n-- {
		_, size := utf8.DecodeRuneInString(m.letters[end:])
		end += size
	}
	return message{letters: m.letters[i:end]}
}

// near reports whether one of the second phrases soon follows one of the first.
func (m message) near(first, second string) bool {
	for end := range ends(m.letters, first) {
		if m.following(end, 10).has(second) {
			return true
		}
	}
	return false
}

// asks reports whether a noun is soon followed by a verb that is meant as a
// request. Without verbs, the nouns are whole phrases.
func (m message) asks(nouns, verbs string) bool {
	if verbs != "" && !m.has(verbs) {
		return false
	}
	requested := func(verbEnd int) bool {
		rest := m.following(verbEnd, 6)
		return rest.opensWith("부탁 요청 바랍 바래 바람 요망") || !rest.opensWith(notAsking) && !m.following(verbEnd, 4).has(notAsking)
	}
	for noun := range ends(m.letters, nouns) {
		if m.following(noun, 6).opensWith(notWanted) {
			continue
		}
		if verbs == "" && requested(noun) {
			return true
		}
		for verb := range ends(m.following(noun, 20).letters, verbs) {
			if requested(noun + verb) {
				return true
			}
		}
	}
	return false
}
