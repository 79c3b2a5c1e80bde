/* What a request can ask for. To add a goal, add a row, and write its function in a new file of engine/goals. */

#pragma once

/* Each row is a goal, and the GoalFunc that reaches it: see engine/run/job.h. */
#define GOALS(ROW)                                                                                                     \
  ROW (GOAL_BUILD, job_build)                                                                                          \
  ROW (GOAL_BINARY, goal_binary) /* builds, and fetches the binary */                                                  \
  ROW (GOAL_CODE, goal_code)     /* builds, and fetches the compiled code as text */                                   \
  ROW (GOAL_PLAN, job_plan)      /* builds, works out the guesses and checks the sizes, but launches nothing */        \
  ROW (GOAL_RUN, job_run)                                                                                              \
  ROW (GOAL_CHECK, goal_check)   /* runs with probes for every kind of fault */                                        \
  ROW (GOAL_BOUNDS, goal_bounds) /* runs with probes for accesses outside arrays only */

#define GOAL_CONSTANT(goal, function) goal,

typedef enum
{
  GOALS (GOAL_CONSTANT)
} Goal;
