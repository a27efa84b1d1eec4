from core.background import keep_task_name
from games.tasks import follow_records, sweep_followers

keep_task_name("badges.tasks.award_badges", follow_records)
keep_task_name("badges.tasks.sweep_badges", sweep_followers)
