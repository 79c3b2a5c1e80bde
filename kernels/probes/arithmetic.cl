// Integer division by zero, and floats that do not fit their integer. The bad value is replaced by a harmless one. An
// @unset one has its own finding.

#define opcl_divisor(site, value, unset, is_zero)                                                                      \
  ({                                                                                                                   \
    __auto_type opcl_d = (value);                                                                                      \
    if (is_zero (opcl_d == (__typeof__ (opcl_d)) 0))                                                                   \
      {                                                                                                                \
        if (!(unset))                                                                                                  \
          opcl_report (site, OPCL_MISUSED, 0, 0, 0);                                                                   \
        opcl_d = opcl_d == (__typeof__ (opcl_d)) 0 ? (__typeof__ (opcl_d)) 1 : opcl_d;                                 \
      }                                                                                                                \
    opcl_d;                                                                                                            \
  })

// One float of opcl_f, which is to lie from @low up to but not including @high once it has been rounded.
#define opcl_fit(site, lane, rounding, low, high, unset)                                                               \
  if (!(rounding (lane) >= (low) && rounding (lane) < (high)))                                                         \
    {                                                                                                                  \
      if (!(unset))                                                                                                    \
        opcl_report (site, OPCL_MISUSED, 0, as_uint ((float) lane), 0);                                                \
      lane = 0;                                                                                                        \
    }
