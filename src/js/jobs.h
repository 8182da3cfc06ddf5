/* Promise jobs, and rejections that nothing handles. */
#ifndef JS_JOBS_H
#define JS_JOBS_H

#include "js/host.h"

void jobs_init(JSContext *js);
void jobs_run(Sim *sim);
uint32_t jobs_count(Sim *sim);
Reported jobs_report_rejections(Sim *sim);

#endif
