package guard

import (
	"net/netip"
	"strings"
)

// trust is what a link's address alone says about it. Nothing is looked up.
type trust int

const (
	noLink trust = iota
	familiar
	unknown
	obscured  // a short link, an open chat, or a domain that costs next to nothing
	deceptive // a look-alike, a bare address or an app to install
)

const (
	familiarDomains = `go.kr gov.kr korea.kr mil.kr ac.kr nhis.or.kr nps.or.kr fss.or.kr kisa.or.kr efine.go.kr giro.or.kr
		naver.com naver.me daum.net kakao.com kakaobank.com kakaopay.com kakaocorp.com google.com youtube.com youtu.be apple.com microsoft.com
		github.com zoom.us notion.so instagram.com facebook.com netflix.com samsung.com samsungcard.com coupang.com gmarket.co.kr 11st.co.kr
		baemin.com daangn.com cjlogistics.com doortodoor.co.kr hanjin.com hanjin.co.kr lotteglogis.com ilogen.com epost.kr
		kbstar.com kbcard.com shinhan.com shinhancard.com wooribank.com wooricard.com kebhana.com hanabank.com hanacard.co.kr nonghyup.com
		ibk.co.kr toss.im tossbank.com kbanknow.com hyundaicard.com lottecard.co.kr bccard.com tworld.co.kr kt.com lguplus.com korail.com`
	obscuringDomains = `bit.ly bitly.com tinyurl.com t.co t.ly is.gd v.gd goo.gl ow.ly cutt.ly rb.gy buly.kr han.gl me2.do me2.kr vo.la url.kr
		c11.kr zrr.kr lrl.kr abit.ly shorturl.at tiny.cc t.me open.kakao.com duckdns.org ngrok.io kro.kr n-e.kr o-r.kr p-e.kr r-e.kr`
	cheapEndings = `xyz top icu click link live site online shop store club vip buzz cyou sbs cfd fun life world today work rest bar lol
		mom one pw cc tk ml ga cf gq ru su cn hair skin yachts boats monster`
	usualEndings = `com net org kr io co me info biz app dev ly gl gd do la at us im be so jp tv ai`
	brands       = `naver kakao coupang kbstar kbcard kbbank shinhan woori hanabank nonghyup tossbank cjlogis hanjin epost
		hometax efine nhis police gov24 govkr gokr samsung apple google paypal netflix telegram upbit`
)

// leastTrust returns the worst that can be said of the links in a lower-case text.
func leastTrust(text string) trust {
	worst := noLink
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isPrintable(r) || oneOf(r, `"'<>()[],`) }) {
		if strings.Contains(word, ".") {
			worst = max(worst, trustIn(strings.TrimRight(word, ".!?~")))
		}
	}
	return worst
}

func trustIn(word string) trust {
	_, rest, explicit := strings.Cut(word, "://")
	if !explicit {
		rest = strings.TrimLeft(word, ":-*.")
	}
	host, path := rest, ""
	if i := strings.IndexAny(rest, `/?#\`); i >= 0 {
		host, path = rest[:i], rest[i:]
	}
	if strings.Contains(host, "@") {
		if explicit {
			return deceptive // the name before the @ is only for show
		}
		return noLink
	}
	host, _, _ = strings.Cut(host, ":")
	if address, err := netip.ParseAddr(host); err == nil {
		if address.IsPrivate() || address.IsLoopback() || !explicit && path == "" {
			return noLink
		}
		return deceptive
	}
	ending := host[strings.LastIndexByte(host, '.')+1:]
	cheap := listed(cheapEndings, func(e string) bool { return e == ending })
	within := func(domain string) bool {
		sub, ok := strings.CutSuffix(host, domain)
		return ok && (sub == "" || strings.HasSuffix(sub, "."))
	}
	switch {
	case !strings.Contains(host, "."), !explicit && !cheap && !listed(usualEndings, func(e string) bool { return e == ending }):
		return noLink
	case strings.HasSuffix(path, ".apk"):
		return deceptive
	case listed(obscuringDomains, within):
		return obscured
	case listed(familiarDomains, within):
		return familiar
	case strings.Contains(host, "xn--"), containsAny(host, ".go.kr", "-go.kr", "go-kr", "gov-kr", ".com."+ending) && ending != "au", imitates(host):
		return deceptive
	case cheap:
		return obscured
	}
	return unknown
}

// imitates reports whether an unfamiliar host borrows a brand, also with digits
// for its letters. A brand's own name under a usual ending is let be.
func imitates(host string) bool {
	plain := strings.NewReplacer("0", "o", "1", "l", "3", "e", "rn", "m").Replace(host)
	return listed(brands, func(brand string) bool {
		if !strings.Contains(host, brand) {
			return strings.Contains(plain, brand)
		}
		return strings.Contains(host, "-") || !strings.HasSuffix(host, ".com") && !strings.HasSuffix(host, ".co.kr") || strings.Contains(host, brand+".com.")
	})
}

func listed(list string, match func(string) bool) bool {
	for word := range strings.FieldsSeq(list) {
		if match(word) {
			return true
		}
	}
	return false
}
