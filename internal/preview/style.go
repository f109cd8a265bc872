package preview

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"hash/fnv"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/hwp"
)

const (
	unitsPerPixel = 75
	// These bound the pictures of one view, and the rest are drawn as frames. One
	// that is shown many times is kept once, but unpacked each time.
	maxImageBytes    = 24 << 20
	maxUnpackedBytes = 256 << 20
)

// classes collects the rules of a view. They are made of numbers and fixed
// words only, so nothing in a document can write CSS.
type classes struct {
	names                     map[string]string
	css                       strings.Builder
	imageBytes, unpackedBytes int
}

func newClasses() *classes { return &classes{names: map[string]string{}} }

func (c *classes) String() string { return c.css.String() }

// of returns the class with the given declarations.
func (c *classes) of(declarations ...string) string {
	rule := strings.Join(slices.DeleteFunc(declarations, func(d string) bool { return d == "" }), ";")
	name, known := c.names[rule]
	if !known {
		hash := fnv.New64a()
		hash.Write([]byte(rule))
		name = "_" + strconv.FormatUint(hash.Sum64()>>20, 36)
		c.names[rule] = name
		fmt.Fprintf(&c.css, ".paper .%s{%s}\n", name, rule)
	}
	return name
}

// image returns the class that shows a picture, or "" if browsers cannot.
func (c *classes) image(read func() []byte) string {
	if c.imageBytes > maxImageBytes || c.unpackedBytes > maxUnpackedBytes {
		return ""
	}
	data := read()
	c.unpackedBytes += cmp.Or(len(data), maxUnpackedBytes/32) // one that fails may have been too large
	kind := http.DetectContentType(data)
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/bmp", "image/webp"}, kind) || len(data) > maxImageBytes {
		return ""
	}
	known := len(c.names)
	name := c.of("background-image:url(data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data) + ")")
	if len(c.names) > known {
		c.imageBytes += len(data)
	}
	return name
}

func number(v float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', 2, 64), "0"), ".")
}

// px spells lengths in HWPUNIT as CSS pixels, with spaces between them.
func px(lengths ...int) string {
	spelt := make([]string, len(lengths))
	for i, length := range lengths {
		spelt[i] = number(float64(length)/unitsPerPixel) + "px"
	}
	return strings.Join(spelt, " ")
}

func rgb(c hwp.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

var lineStyles = map[hwp.BorderStyle]string{hwp.Solid: "solid", hwp.Dashed: "dashed", hwp.Dotted: "dotted", hwp.Double: "double"}

// lineWidth returns a border's width in whole pixels, as browsers draw it.
func lineWidth(b hwp.Border) int {
	switch b.Style {
	case hwp.NoBorder:
		return 0
	case hwp.Double:
		return 3
	}
	return min(max((b.Width+unitsPerPixel/2)/unitsPerPixel, 1), 20)
}

func border(property string, b hwp.Border) string {
	return when(b.Style != hwp.NoBorder, fmt.Sprintf("%s:%dpx %s %s", property, lineWidth(b), lineStyles[b.Style], rgb(b.Color)))
}

// The words in a font's name that tell which of the system's is nearest.
var (
	serifNames = []string{"바탕", "명조", "궁서", "옛체", "batang", "myeongjo", "times"}
	heavyNames = []string{"헤드라인", "견고딕", "견명조", "태고딕", "울릉도", "엑스포", "bold", "black"}
)

func isNamed(font string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(font), word) })
}

// ink returns the class of a run. Squeeze, up to 1, narrows it further.
func (c *classes) ink(text string, look hwp.CharShape, squeeze float64) string {
	// CSS cannot narrow letters in running text, so they are set closer, and
	// smaller where they would touch.
	const closest = 0.88
	size := float64(min(max(look.Size, 100), 40000))
	advance := float64(min(max(look.Ratio, 50), 200)) / 100 * float64(100+min(max(look.Spacing, -50), 50)) / 100 * squeeze
	if advance < closest {
		size, advance = size*advance/closest, closest
	}
	// Spacing is a share of each letter's width, and a Latin letter is half as wide.
	spacing := "letter-spacing:" + number(advance-1) + "em;word-spacing:" + number((1-advance)/2) + "em"
	if len(text) < 2*utf8.RuneCountInString(text)-strings.Count(text, " ") {
		spacing = "letter-spacing:" + number((advance-1)/2) + "em"
	}
	return c.of(
		"font-size:"+px(int(size)),
		when(isNamed(look.Font, serifNames), "font-family:var(--serif)"),
		when(look.Color != hwp.Color{}, "color:"+rgb(look.Color)),
		when(look.Bold || isNamed(look.Font, heavyNames), "font-weight:700"), when(look.Italic,
			"font-style:italic"), when(look.Underline, "text-decoration:underline"),
		when(advance != 1, spacing),
	)
}
