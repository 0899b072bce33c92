package history

import (
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"time"
)

// These types convert between Go's values and SQLite's. To scan a value, give them a pointer.

// unixTime stores a time as Unix seconds, and the zero time as NULL.
type unixTime struct{ time *time.Time }

func (t unixTime) Value() (driver.Value, error) {
	if t.time.IsZero() {
		return nil, nil
	}
	return t.time.Unix(), nil
}

func (t unixTime) Scan(stored any) error {
	switch seconds := stored.(type) {
	case nil:
	case int64:
		*t.time = time.Unix(seconds, 0)
	default:
		return errDamaged
	}
	return nil
}

// jsonColumn stores a value as JSON text.
type jsonColumn struct{ value any }

func (c jsonColumn) Value() (driver.Value, error) {
	encoded, err := json.Marshal(c.value)
	return string(encoded), err
}

func (c jsonColumn) Scan(stored any) error {
	text, _ := stored.(string)
	if err := json.Unmarshal([]byte(text), c.value); err != nil {
		return errDamaged
	}
	return nil
}

// nameColumn scans the name of a severity or a level.
type nameColumn struct{ value encoding.TextUnmarshaler }

func (c nameColumn) Scan(stored any) error {
	name, _ := stored.(string)
	if err := c.value.UnmarshalText([]byte(name)); err != nil {
		return errDamaged
	}
	return nil
}
