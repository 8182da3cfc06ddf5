/* One schedule as the page shows it: frames to step through, and where each callback waits meanwhile.
 *
 * Frames are the steps of a trace, and between them the moments at which the user's own lines schedule or
 * cancel something. */
#ifndef VIEW_FILM_H
#define VIEW_FILM_H

#include "loop/loop.h"
#include "search/recorder.h"
#include "view/words.h"

/* Where something waits, by the name that the page knows it by. */
#define SPOTS(X)                                                                                             \
    X(SPOT_NONE, "")                                                                                         \
    X(SPOT_TICKS, "ticks")                                                                                   \
    X(SPOT_PROMISES, "promises")                                                                             \
    X(SPOT_TIMERS, "timers")                                                                                 \
    X(SPOT_PENDING, "pending")                                                                               \
    X(SPOT_READY, "ready")                                                                                   \
    X(SPOT_IMMEDIATES, "immediates")                                                                         \
    X(SPOT_CLOSING, "closing")                                                                               \
    X(SPOT_THREADS, "threads")                                                                               \
    X(SPOT_BACKLOG, "backlog")                                                                               \
    X(SPOT_KERNEL, "kernel")

typedef enum Spot { SPOTS(LS_ENUMERATOR) } Spot;

/* The kinds of frames begin with those of steps. */
enum { FRAME_SCHEDULE = LS_STEP_END + 1, FRAME_CANCEL };
enum { NO_FRAME = -1 };

/* The label of the promise job that evaluates an ES module, in both languages. */
#define TOP_LEVEL "top level"

/* A line of the user's own. Zeroed, it is none. */
typedef struct Line {
    Word file;
    int number;
} Line;

typedef struct Frame {
    int kind;
    Millis time, duration;
    uint32_t turn;
    LsPhase phase;
    LsQueue queue; /* of the task that it is about, or else of the running callback */
    Word label;    /* likewise */
    Word caption, text;
    uint32_t printed; /* how many bytes of stdout that text was */
    Line running, origin;
    int32_t callback; /* the frame at which the running callback began */
    int32_t cause;    /* the frame at which that was scheduled */
} Frame;

/* From frame `from` on, what `key` stands for is at `spot`, until its next move. */
typedef struct Move {
    uint32_t key, from;
    Spot spot;
    int64_t rank; /* lower ones stand first; among equals, the earlier move */
    Word label, note, group;
    Line line;
} Move;

typedef struct SeenSocket {
    uint32_t key;
    const struct SocketSight *sight;
} SeenSocket;

typedef struct Film {
    VEC(Frame) frames;
    VEC(Move) moves;
    VEC(int32_t) causes; /* by serial */
    VEC(SeenSocket) sockets;
    int32_t callback; /* the frame of the last one */
    LoopStep callback_step;
    bool callback_threw;
    bool is_cut;
} Film;

/* Films any number of schedules of one program. It must not move. */
typedef struct Camera {
    const LsProgram *program;
    Recorder recorder;
    Words *words;
    Film film, opening; /* the opening ends at the first choice, so all schedules share it */
    size_t most_frames;
} Camera;

void camera_init(Camera *camera, const LsProgram *program, Words *words, size_t most_frames);
/* The token must be one that a run of the program gave. The caller frees the film. */
Film camera_shoot(Camera *camera, const char *token);
void camera_free(Camera *camera);
void film_free(Film *film);

/* ---- Between the camera's own files ---- */

Line camera_line(Camera *camera, Place place);
Line camera_origin(Camera *camera, Sim *sim, const Task *task);
Word camera_label(Camera *camera, const Label *label);

/* Notes what an event moves. */
void waiting_follow(Camera *camera, Sim *sim, const Event *event);
/* Sockets change with no event, so they are looked at before each frame. */
void waiting_look_at_sockets(Camera *camera, Sim *sim);

#endif
