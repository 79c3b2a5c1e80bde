// Accesses outside an object. Each test tells whether the access may go ahead. One that may not is left out, so a check
// cannot crash, and one fault does not hide the next.

// A search that reads past its array might never end on the zeros that it then gets.
#define opcl_goes_on() (opcl->strays < 65536)

// A subscript of an array whose length is in the source. @offset is that of the whole access.
OPCL_INLINE bool
opcl_index (OPCL_CONTEXT, uint site, uint object, long offset, long index, ulong length)
{
  if (__builtin_expect ((ulong) index < length, 1))
    return true;
  opcl->strays++;
  opcl_report (site, OPCL_OUTSIDE, object, offset, index);
  return false;
}

// An access through a pointer, which lies @start bytes into its object and has to be a multiple of @alignment.
OPCL_INLINE bool
opcl_reach (OPCL_CONTEXT, uint site, opcl_region region, long start, long offset, ulong size, uint alignment)
{
  bool is_inside = (ulong) offset <= region.size - size && size <= region.size;

  if (__builtin_expect (is_inside && (start & (alignment - 1)) == 0, 1))
    return true;
  opcl->strays++;
  opcl_report (site, is_inside ? OPCL_MISUSED : OPCL_OUTSIDE, region.object, offset, 0);
  return false;
}

OPCL_INLINE bool
opcl_reach_pixel (OPCL_CONTEXT, uint site, uint object, int3 at, int3 extent)
{
  if ((uint) at.x < (uint) extent.x && (uint) at.y < (uint) extent.y && (uint) at.z < (uint) extent.z)
    return true;
  opcl->strays++;
  opcl_report (site, OPCL_OUTSIDE, object, (long) ((ulong) (uint) at.y << 32 | (uint) at.x), at.z);
  return false;
}

#define opcl_pixel_offset(at, extent) ((((long) at.z * extent.y + at.y) * extent.x + at.x) << OPCL_PIXEL_SHIFT)

#if OPCL_N_KEPT
// A pointer that goes into memory, or becomes an integer, has nothing beside it. So its region is kept here, with the
// latest such address.
OPCL_APART void
opcl_keep (OPCL_CONTEXT, ulong address, uint space, opcl_region region)
{
  uint place = OPCL_N_KEPT;

  if (region.object < OPCL_FIRST_OBJECT)
    return;
  // What overlaps it is the same object, or a private one whose life has ended.
  for (uint i = 0; i < OPCL_N_KEPT; i++)
    if (opcl->kept[i].space == space && opcl->kept[i].region.base < region.base + region.size
        && region.base < opcl->kept[i].region.base + opcl->kept[i].region.size)
      {
        opcl->kept[i].space = ~0U;
        place = i;
      }
  if (place == OPCL_N_KEPT)
    place = opcl->next_kept++ % OPCL_N_KEPT;
  opcl->kept[place].address = address;
  opcl->kept[place].space = space;
  opcl->kept[place].region = region;
}

// The region of a pointer that comes from memory or from an integer.
OPCL_APART opcl_region
opcl_find (OPCL_CONTEXT, ulong address, uint space)
{
  opcl_region found = address ? opcl_unknown : opcl_null;
  uint best = 0;

  for (uint i = 0; i < OPCL_N_KEPT; i++)
    if (opcl->kept[i].space == space)
      {
        uint fit = 2 * (opcl->kept[i].address == address)
                   + (address - opcl->kept[i].region.base < opcl->kept[i].region.size);
        if (fit > best)
          {
            best = fit;
            found = opcl->kept[i].region;
          }
      }
  return found;
}

// An access to an unknown object goes ahead, but is no clean pass.
OPCL_INLINE bool
opcl_reach_found (OPCL_CONTEXT, uint site, opcl_region region, long start, long offset, ulong size, uint alignment)
{
  if (region.object == OPCL_UNKNOWN_OBJECT)
    opcl_report (site, OPCL_UNCHECKED, region.object, 0, 0);
  return opcl_reach (opcl, site, region, start, offset, size, alignment);
}
#define opcl_reach opcl_reach_found
#else
#define opcl_keep(...) ((void) 0)
#endif
