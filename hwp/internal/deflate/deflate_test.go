package deflate

import (
	"bytes"
	"errors"
	"testing"

	"github.com/seogi/seogi/hwp/internal/model"
)

func TestUnpack(t *testing.T) {
	plain := bytes.Repeat([]byte("서기"), 1000)
	packed, err := Pack(plain)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name     string
		packed   []byte
		expected int
		left     int
		want     model.Problem
	}{
		{"with a trailer", append(bytes.Clone(packed), "trailer"...), len(plain), len(plain), 0},
		{"with a false size", packed, -1, len(plain), 0},
		{"over the budget", packed, 1, len(plain) - 1, model.TooLarge},
		{"cut short", packed[:len(packed)/2], len(plain), len(plain), model.Damaged},
	} {
		t.Run(test.name, func(t *testing.T) {
			var budget model.Budget
			if err := budget.SpendBytes(model.MaxInflated - test.left); err != nil {
				t.Fatal(err)
			}
			got, err := Unpack("stream", test.packed, test.expected, &budget)
			if e, failed := errors.AsType[*model.Error](err); failed {
				if e.Problem != test.want {
					t.Errorf("error = %v, want problem %d", err, test.want)
				}
			} else if test.want != 0 || !bytes.Equal(got, plain) {
				t.Errorf("got %d bytes and %v, want problem %d", len(got), err, test.want)
			}
		})
	}
}

func TestUnpackFarMoreThanExpected(t *testing.T) {
	plain := bytes.Repeat([]byte("서기"), 2<<20)
	packed, err := Pack(plain)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Unpack("stream", packed, 1, new(model.Budget)); err != nil || !bytes.Equal(got, plain) {
		t.Errorf("got %d bytes of %d, and %v", len(got), len(plain), err)
	}
}
